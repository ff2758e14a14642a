/* The benchmarks' runtime, made as unforgiving as the ABI allows.  On RISC-V each call checks that
 * the stack is aligned, and overwrites every register that a callee may. */
#include <stdio.h>
#include <stdlib.h>

#ifdef __riscv
#define EACH_INT(f) f(t0) f(t1) f(t2) f(t3) f(t4) f(t5) f(t6) \
    f(a0) f(a1) f(a2) f(a3) f(a4) f(a5) f(a6) f(a7)
#define EACH_FLOAT(f) f(ft0) f(ft1) f(ft2) f(ft3) f(ft4) f(ft5) f(ft6) f(ft7) f(ft8) f(ft9) \
    f(ft10) f(ft11) f(fa0) f(fa1) f(fa2) f(fa3) f(fa4) f(fa5) f(fa6) f(fa7)
#define SPOIL_INT(name) "li " #name ", -1365\n"
#define SPOIL_FLOAT(name) "fmv.w.x " #name ", t0\n"
#define NAMED(name) #name,

__attribute__((noinline)) static void spoil(void) {
    unsigned long sp;
    __asm__ volatile("mv %0, sp" : "=r"(sp));
    if (sp % 16) {
        fputs("the stack is not aligned to 16 bytes at a call\n", stderr);
        abort();
    }
    __asm__ volatile(EACH_INT(SPOIL_INT) EACH_FLOAT(SPOIL_FLOAT) ::: EACH_INT(NAMED) EACH_FLOAT(NAMED) "memory");
}
#else
#define spoil()
#endif

#define UNMETERED(body) do { body; spoil(); } while (0)
#define TIMER(name, line) UNMETERED((void)line)

#include "../../benchmarks/runtime.c"
