// Linked into every program: the bits of an operating system that students' programs expect, and the limits.
// Each __wrap_NAME takes the place of the library's NAME. What is imported from "blockfall" is in run/.
#include <errno.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define FROM_PAGE(name) __attribute__((import_module("blockfall"), import_name(#name))) void name(void)
FROM_PAGE(look_at_clock);
FROM_PAGE(out_of_memory);
FROM_PAGE(redirected);
// Gives the file's descriptor, or -1. The library's own fopen would bring names, such as `link`, that programs use.
__attribute__((import_module("blockfall"), import_name("open_file")))
int open_file(const char *path, const char *mode, int descriptor);

// This file is linked after the program, so these mark where its globals end. What it finds just beyond them is then
// the same in every run and build.
char __after_data = 1, __after_zeros[256] = {0};

// A traced program calls this from places that are chosen after linking, so the linker must be made to keep it.
__attribute__((import_module("blockfall"), import_name("at_row"))) void at_row(int site, int line);
__attribute__((used)) void __keep_at_row(void) { at_row(0, 0); }

// Too wide to be recorded.
void __sanitizer_cov_load16(void *address) {}
void __sanitizer_cov_store16(void *address) {}

// The compiler calls this at every branch, so an endless loop can be stopped without losing the worker.
void __sanitizer_cov_trace_pc(void) {
  static unsigned branches;
  if (++branches % 1024 == 0) look_at_clock();
}

// They are weak, because a program may use these names for itself.
__attribute__((weak)) int system(const char *command) { return 0; }

__attribute__((weak)) clock_t clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * CLOCKS_PER_SEC + now.tv_nsec;
}

__attribute__((weak)) char *gets(char *line) {
  int length = 0, next;
  while ((next = getchar()) != EOF && next != '\n') line[length++] = next;
  if (next == EOF && !length) return NULL;
  line[length] = 0;
  return line;
}

FILE *__wrap_freopen(const char *path, const char *mode, FILE *stream) {
  if (!path || stream == stderr) return stream;
  redirected();  // which ends the program if its problem has no files
  fflush(stream);
  clearerr(stream);
  if (open_file(path, mode, fileno(stream)) >= 0) return stream;
  errno = ENOENT;
  return NULL;
}

// A program may well try a file and then read standard input, so a missing one does not end it.
FILE *__wrap_fopen(const char *path, const char *mode) {
  int descriptor = open_file(path, mode, -1);
  if (descriptor >= 0) return fdopen(descriptor, mode);
  errno = ENOENT;
  return NULL;
}

int __real_vfscanf(FILE *, const char *, va_list);
extern char __global_base;

// Where a `&` was left out, a judge's scanf crashes. This one would store at a small address, or not at all.
int __wrap_vfscanf(FILE *stream, const char *format, va_list arguments) {
  va_list rest;
  va_copy(rest, arguments);
  for (const char *at = format; *at; at++) {
    if (*at == '[') break;  // a set may hold any character
    if (*at != '%' || !at[1] || *++at == '%' || *at == '*') continue;
    char *target = va_arg(rest, char *);
    if (target < &__global_base && target < (char *)&rest) *(volatile char *)-1 = 0;
    at--;
  }
  va_end(rest);
  return __real_vfscanf(stream, format, arguments);
}

void *__real_malloc(size_t), *__real_realloc(void *, size_t), __real_free(void *);

#define MOST_FILLED (1 << 18)
#ifndef GUARDED
#define UNSET 0xAA
#define GUARD 0
#define guard(block, size)
#define unguard(block)
#else
#define UNSET 0
#include "guards.h"
#endif

// New memory is filled, for the reason that variables are: see compile/commands.ts. The first `kept` bytes are not new.
static void *granted(char *block, size_t kept, size_t size) {
  if (!block && size) out_of_memory();
  size_t room = block ? malloc_usable_size(block) : 0;
  if (kept < room) __builtin_memset(block + kept, UNSET, room - kept < MOST_FILLED ? room - kept : MOST_FILLED);
  guard(block, size);
  return block;
}

static size_t with_guard(size_t size) { return size + GUARD < size ? size : size + GUARD; }

void *__wrap_malloc(size_t size) { return granted(__real_malloc(with_guard(size)), 0, size); }

void *__wrap_calloc(size_t count, size_t each) {
  size_t size;
  if (__builtin_mul_overflow(count, each, &size)) out_of_memory();
  return __builtin_memset(__wrap_malloc(size), 0, size);
}

void *__wrap_realloc(void *block, size_t size) {
  size_t kept = block ? malloc_usable_size(block) : 0;
  unguard(block);
  return granted(__real_realloc(block, with_guard(size)), kept, size);
}

void __wrap_free(void *block) {
  unguard(block);
  __real_free(block);
}
