"""Seeing a C or C++ program go outside an array, with the compiler's own sanitizers."""

import re

from ...messages import Message, message
from ..run import Run

_STRICT = ("-O0", "-g1", "-fno-sanitize-recover=all")
_CONTAINERS = ("-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG")
NO_GUARDS = ("-O0",)
GUARDS = (
    (*_STRICT, *_CONTAINERS, "-fsanitize=bounds,address"),
    (*_STRICT, *_CONTAINERS, "-fsanitize=bounds"),
    NO_GUARDS,
)
"""Flags to try in turn. The first also sees accesses through pointers, but some systems cannot build or start it.
The last sees none, and serves only to compare answers with.
"""

OPTIONS = """
#ifdef __cplusplus
extern "C"
#endif
const char *__asan_default_options(void) {
    return "detect_leaks=0:detect_stack_use_after_return=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
           "malloc_context_size=0:handle_abort=1:malloc_fill_byte=0:max_malloc_fill_size=1048576";
}
"""
"""Linked into the program, so that only what concerns arrays is reported, and new memory is 0."""

INDEX = re.compile(r"(?::(\d+): )?runtime error: index (-?\d+) out of bounds for type '([^'\[]*\[(\d*)[^']*)")
MEMORY = re.compile(r"ERROR: AddressSanitizer: [\w-]*buffer-(?:over|under)flow")
CONTAINER = re.compile(r"Assertion '.*(?:size\(\)|empty\(\)).*' failed|libc\+\+ .*assertion .*(?:bounds|empty)")


def outside(errors: str, source: str) -> Run | None:
    """The run of a guarded program that was stopped for such an access, from its standard error."""
    warning: Message
    if found := INDEX.search(errors):
        column, index, kind, length = found.groups()
        key = "cpp.outside.index" if length else "cpp.outside.index-only"
        warning = message(key, index=index, last=int(length or 0) - 1, column=int(column or 0), type=kind)
    elif found := MEMORY.search(errors):
        warning = message("cpp.outside.memory")
    elif found := CONTAINER.search(errors):
        warning = message("cpp.outside.container")
    else:
        return None
    report = errors[errors.rfind("\n", 0, found.start()) + 1 :]
    place = re.search(rf"\b{re.escape(source)}:(\d+)", report)
    return Run(line=int(place[1]) if place else None, warning=warning)
