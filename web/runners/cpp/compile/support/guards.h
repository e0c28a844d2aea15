// The least that -fsanitize=address needs in order to see an access just outside an array that is reached through
// a pointer. Byte N of memory is the shadow of the eight bytes at 8N: 0 if all may be used, 1 to 7 if only the first
// so many, and negative if none. The compiler guards local arrays itself; the rest are guarded here.
#include <stdint.h>
#include <string.h>

#define GUARD 128
#define NONE (-1)
#define SHADOW(address) ((signed char *)((uintptr_t)(address) / 8))

FROM_PAGE(outside_memory);

// Of `room` bytes, only the first `size` may be used.
static void fence(uintptr_t start, size_t size, size_t room) {
  memset(SHADOW(start + size), NONE, room / 8 - size / 8);
  if (size % 8) *SHADOW(start + size) = size % 8;
}

static void guard(void *block, size_t size) {
  if (!block) return;
  SHADOW(block)[-1] = NONE;  // the allocator's own header
  fence((uintptr_t)block, size, malloc_usable_size(block));
}

static void unguard(void *block) {
  if (block) memset(SHADOW(block) - 1, 0, malloc_usable_size(block) / 8 + 1);
}

static void touch(uintptr_t start, size_t size) {
  for (uintptr_t at = start; at - start < size; at++) {
    signed char usable = *SHADOW(at);
    if (usable && (int)(at % 8) >= usable) outside_memory();
  }
}

struct Global {
  uintptr_t start, size, room, unused[5];
};

void __asan_register_globals(struct Global *globals, size_t count) {
  for (size_t at = 0; at < count; at++) fence(globals[at].start, globals[at].size, globals[at].room);
}

#define ACCESS(size) \
  void __asan_load##size(uintptr_t at) { touch(at, size); } \
  void __asan_store##size(uintptr_t at) { touch(at, size); }
ACCESS(1) ACCESS(2) ACCESS(4) ACCESS(8) ACCESS(16)
void __asan_loadN(uintptr_t at, size_t size) { touch(at, size); }
void __asan_storeN(uintptr_t at, size_t size) { touch(at, size); }

void *__asan_memmove(void *to, const void *from, size_t size) {
  touch((uintptr_t)from, size);
  touch((uintptr_t)to, size);
  return memmove(to, from, size);
}
void *__asan_memcpy(void *to, const void *from, size_t size) { return __asan_memmove(to, from, size); }
void *__asan_memset(void *to, int byte, size_t size) {
  touch((uintptr_t)to, size);
  return memset(to, byte, size);
}

#define FILL(byte) \
  void __asan_set_shadow_##byte(uintptr_t shadow, size_t size) { memset((void *)shadow, 0x##byte, size); }
FILL(00) FILL(f1) FILL(f2) FILL(f3) FILL(f5) FILL(f8)

void __asan_init(void) {}
void __asan_version_mismatch_check_v8(void) {}
void __asan_unregister_globals(struct Global *globals, size_t count) {}
void __asan_before_dynamic_init(const char *module) {}
void __asan_after_dynamic_init(void) {}
void __asan_handle_no_return(void) {}
void __asan_poison_cxx_array_cookie(uintptr_t cookie) {}
uintptr_t __asan_load_cxx_array_cookie(uintptr_t *cookie) { return *cookie; }
