// The commands that build a program. They call the compiler proper, since its driver cannot start processes here.

export type Dialect = "gnu17" | "gnu++17" | "gnu++11";
/** A guarded program stops at its first access outside an array, and a traced one records what it does. */
export type Variant = "plain" | "guarded" | "traced";
/** A program as the compiler is given it. */
export interface Attempt {
  source: string;
  dialect: Dialect;
  /** Headers to read before it. */
  before?: string[];
  /** The program's names that have been given a `_` at their end. */
  renamed?: string[];
}

export const MB = 2 ** 20;
/** For calls and ordinary locals. Large local arrays get their room on top of this. */
export const STACK = 8 * MB;

const words = (text: string) => text.trim().split(/\s+/);
export const sourceName = (dialect: Dialect) => (dialect === "gnu17" ? "program.c" : "program.cpp");

const CLANG =
  words(`clang -cc1 -triple wasm32-unknown-wasip1 -disable-free -mrelocation-model static -target-cpu generic
  -mconstructor-aliases -fvisibility=hidden -fgnuc-version=4.2.1 -resource-dir /usr -fno-temp-file -o out
  -internal-isystem /usr/blockfall`);
const C_HEADERS = words("-internal-isystem /usr/include -internal-isystem /usr/include/wasm32-wasip1");

// Unoptimised code is made soonest, has exact lines, and does what the text says even where the standard doesn't ask.
const PROGRAM = words(`-O0 -fwrapv -fno-strict-return -fno-finite-loops -DONLINE_JUDGE -D_WASI_EMULATED_PROCESS_CLOCKS
  -dwarf-version=4 -fsanitize-coverage-type=3 -fsanitize-ignorelist=/usr/blockfall/unchecked.txt
  -ferror-limit 200 -Wno-everything -Werror=main-return-type -Wframe-larger-than -fwarn-stack-size=65536`);
// The containers test their indexes in every build, so that all can share their precompiled headers.
const CPP = words(`-internal-isystem /usr/include/c++/v1 -D_GNU_SOURCE
  -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST -D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE
  -D_LIBCPP_ENABLE_CXX17_REMOVED_BINDERS -D_LIBCPP_ENABLE_CXX17_REMOVED_AUTO_PTR
  -D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION`);
// A call at each branch looks at the clock.
const TIMED = `-debug-info-kind=line-tables-only -fsanitize-coverage-trace-pc -fsanitize-coverage-no-prune
  -fsanitize-coverage-ignorelist=/usr/blockfall/unchecked.txt`;
// Unset variables get other values in the guarded build, so that an answer that depends on them shows. Huge arrays
// stay zero, as they mostly are on a judge: to fill them would slow the compiler and every run.
const unset = (fill: string) => `-ftrivial-auto-var-init=${fill} -ftrivial-auto-var-init-max-size=${MB / 4}`;
// WebAssembly would let address 0 be used.
const JUDGED = `-fsanitize=null,return ${unset("pattern")}`;
const VARIANTS: Record<Variant, string[]> = {
  plain: words(`${TIMED} ${JUDGED}`),
  guarded: words(`${TIMED} -fsanitize=array-bounds,address,return -fsanitize-address-use-after-return=never
    -mllvm -asan-mapping-offset=0 -mllvm -asan-instrumentation-with-call-threshold=0
    -mllvm -asan-instrument-dynamic-allocas=0 -D__SANITIZER_DISABLE_CONTAINER_OVERFLOW__
    ${unset("zero")}`),
  traced: words(`${JUDGED} -debug-info-kind=constructor -fsanitize-coverage-trace-loads
    -fsanitize-coverage-trace-stores`),
};

/** Our files start with a dot, and a student's never do. */
export const [OPENING, PRECOMPILED] = [".headers.h", ".headers.pch"];
const PRELUDE = "-include /usr/blockfall/prelude.h";

/** The library's code needs no checks of ours: the program's own loops and pointers have them. */
export const UNCHECKED = "[coverage]\nfun:_ZNSt*\nfun:_ZNKSt*\n[null]\nsrc:/usr/*\n";

function compiler(dialect: Dialect): string[] {
  return [...CLANG, ...(dialect === "gnu17" ? [] : CPP), ...C_HEADERS, ...PROGRAM, `-std=${dialect}`];
}

export function compileUnit(name: string, attempt: Attempt, variant: Variant, precompiled: boolean): string[] {
  const { dialect, before = [] } = attempt;
  const start = words(precompiled ? `-include-pch ${PRECOMPILED} -fno-validate-pch` : PRELUDE);
  const first = [...start, ...before.flatMap((header) => ["-include", header])];
  const language = dialect === "gnu17" ? "c" : "c++";
  return [...compiler(dialect), ...VARIANTS[variant], ...first, "-emit-obj", "-x", language, name];
}

export function compileHeaders(dialect: Dialect): string[] {
  return [...compiler(dialect), ...words(`${PRELUDE} -emit-pch -fpch-instantiate-templates -x c++-header ${OPENING}`)];
}

export function compileSystem(guarded: boolean): string[] {
  // The optimiser is slow to warm up, so the first verdict does without it.
  const variant = guarded ? "-O1 -DGUARDED" : "-O0";
  const rest = `${variant} -w -fno-builtin -D_WASI_EMULATED_PROCESS_CLOCKS -emit-obj system.c`;
  return [...CLANG, ...C_HEADERS, ...words(rest)];
}

/** `stack` and `memory` are in bytes; `memory` is for everything, the stack included. */
export function link(objects: string[], dialect: Dialect, guarded: boolean, stack: number, memory: number): string[] {
  // A stack that comes first overflows into a trap, not into the program's data. Guards need that place for their
  // shadow, which is an eighth of the whole.
  const layout = guarded
    ? `--no-stack-first --global-base=${memory / 4} --max-memory=${memory * 2}`
    : `--stack-first --max-memory=${memory}`;
  const start = words("wasm-ld -m wasm32 -o out -L/usr/lib/wasm32-wasip1 /usr/lib/wasm32-wasip1/crt1-command.o");
  const rest = words(`${dialect === "gnu17" ? "" : "-lc++ -lc++abi"} -lc-printscan-long-double -lc
    /usr/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a ${layout} -z stack-size=${stack}
    --allow-undefined-file=/usr/blockfall/imported.txt
    --export=__stack_pointer --export=__after_data --export=__after_zeros --export=__heap_base
    --wrap=freopen --wrap=fopen --wrap=vfscanf --wrap=malloc --wrap=calloc --wrap=realloc --wrap=free`);
  return [...start, ...objects, ...rest];
}

/** What the compiler's checks and its tracing call; run/ supplies them. */
export const IMPORTED = [
  ...["type_mismatch_v1_abort", "out_of_bounds_abort", "missing_return"].map((name) => `__ubsan_handle_${name}\n`),
  ...[1, 2, 4, 8].map((size) => `__sanitizer_cov_load${size}\n__sanitizer_cov_store${size}\n`),
].join("");
