"""C that is linked into a program: it says where the program stopped, and fills new memory with something not 0."""

import functools
import re
import shutil
import subprocess

FILLED = 2**20
"""How many bytes of a block are filled. A larger one may be mostly unused, and must not count as memory in use."""
DEEP, SHOWN = 1000, 40
"""Calls. So many at a crash are taken for runaway recursion, and the innermost are reported."""

NO_RETURN = r"""
#include <stdio.h>
#include <stdlib.h>
struct place { const char *file; unsigned line, column; };
void __ubsan_handle_missing_return(struct place *at) {
    fprintf(stderr, "\n%s:%u:%u: runtime error: execution reached the end of a value-returning function\n",
            at->file, at->line, at->column);
    _Exit(1);
}
"""
"""In the words of the sanitizer's own library, which a static program cannot have."""

# A program may have its own `write`, `raise` or `signal`, so those are not called.
LINUX = (
    f"enum {{ FILLED = {FILLED}, DEEP = {DEEP}, SHOWN = {SHOWN} }};"
    + r"""
#include <malloc.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>
#include <unwind.h>

static void *filled(char *block, size_t from, size_t size) {
    if (block && size > from) memset(block + from, 0xAB, size - from < FILLED ? size - from : FILLED);
    return block;
}
void *__real_malloc(size_t), *__real_realloc(void *, size_t);
void *__wrap_malloc(size_t size) { return filled(__real_malloc(size), 0, size); }
void *__wrap_realloc(void *block, size_t size) {
    size_t kept = block ? malloc_usable_size(block) : 0;
    return filled(__real_realloc(block, size), kept, size);
}
#ifdef SHARED_NEW
void *__real__Znwm(size_t), *__real__Znam(size_t);
void *__wrap__Znwm(size_t size) { return filled(__real__Znwm(size), 0, size); }
void *__wrap__Znam(size_t size) { return filled(__real__Znam(size), 0, size); }
#endif

extern const char __ehdr_start[] __attribute__((visibility("hidden")));
static _Unwind_Reason_Code say_call(struct _Unwind_Context *call, void *count) {
    int exact = 0, depth = ++*(int *)count;
    unsigned long address = _Unwind_GetIPInfo(call, &exact) - !exact;
    if (*(const unsigned short *)(__ehdr_start + 16) == 3) address -= (unsigned long)__ehdr_start; /* relocated */
    if (depth <= SHOWN) fprintf(stderr, " %lx", address);
    if (depth == DEEP) fprintf(stderr, " ...");
    return depth < DEEP ? _URC_NO_REASON : _URC_END_OF_STACK;
}
static void say_where(int number) {
    int count = 0;
    union sigval nothing = {0};
    fprintf(stderr, "\nblockfall calls:");
    _Unwind_Backtrace(say_call, &count);
    sigqueue(getpid(), number, nothing);
}
__attribute__((constructor(101))) static void watch(void) {
    static char room[1 << 16];
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGXCPU};
    stack_t stack = {.ss_sp = room, .ss_size = sizeof room};
    struct sigaction action = {.sa_handler = say_where, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    sigaltstack(&stack, 0);
    for (unsigned at = 0; at < sizeof numbers / sizeof *numbers; at++) sigaction(numbers[at], &action, 0);
}
"""
)
WRAPS = ("-Wl,--wrap=malloc,--wrap=realloc",)
SHARED_NEW = ("-DSHARED_NEW", "-Wl,--wrap=_Znwm,--wrap=_Znam")
"""A shared C++ library calls the real `malloc`, so then `new` itself is wrapped."""

CALLS = re.compile(r"\n?blockfall calls:((?: [0-9a-f]+)*)( \.\.\.)?")
MISSING_RETURN = re.compile(r":(\d+):\d+: runtime error: execution reached the end of a value-returning function")


@functools.lru_cache(maxsize=256)
def line_of(program: str, addresses: str, source: str) -> int | None:
    """The innermost of the calls that is in the program's own text."""
    if not (addresses and (tool := shutil.which("addr2line"))):
        return None
    try:
        command = [tool, "-i", "-e", program, *addresses.split()]
        places = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=10, check=False).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(rf"\b{re.escape(source)}:([1-9]\d*)", places.decode(errors="replace"))
    return int(found[1]) if found else None
