/* The SysY runtime library's interface, for judging only.  Each call pauses meter.c, so that
 * a score is the program's own work and not the C library's formatting. */
#include <stdarg.h>
#include <stdio.h>

/* The tests bring their own UNMETERED and TIMER: see tests/support/strict_runtime.c. */
#ifndef UNMETERED
#define PAUSE() __asm__ volatile(".4byte 0x00102013" ::: "memory")
#define RESUME() __asm__ volatile(".4byte 0x00202013" ::: "memory")
#define UNMETERED(body) do { PAUSE(); body; RESUME(); } while (0)
#define TIMER(name, line) (void)line

__attribute__((constructor)) static void begin(void) { RESUME(); }
__attribute__((destructor)) static void end(void) { PAUSE(); }
#endif

static int read_int(void) {
    int c, sign = 1;
    unsigned value = 0;
    do c = getchar_unlocked(); while (c == ' ' || (c >= '\t' && c <= '\r'));
    if (c == '-' || c == '+') sign = c == '-' ? -1 : 1, c = getchar_unlocked();
    for (; c >= '0' && c <= '9'; c = getchar_unlocked()) value = value * 10 + (c - '0');
    ungetc(c, stdin);
    return (int)(value * sign);
}

static float read_float(void) {
    float value = 0;
    return scanf("%a", &value) == 1 ? value : 0;
}

int getint(void) { int v; UNMETERED(v = read_int()); return v; }
int getch(void) { int v; UNMETERED(v = getchar_unlocked()); return v; }
float getfloat(void) { float v; UNMETERED(v = read_float()); return v; }

int getarray(int a[]) {
    int n;
    UNMETERED(n = read_int(); for (int i = 0; i < n; i++) a[i] = read_int());
    return n;
}

int getfarray(float a[]) {
    int n;
    UNMETERED(n = read_int(); for (int i = 0; i < n; i++) a[i] = read_float());
    return n;
}

void putint(int v) { UNMETERED(printf("%d", v)); }
void putch(int v) { UNMETERED(putchar_unlocked(v)); }
void putfloat(float v) { UNMETERED(printf("%a", v)); }

void putarray(int n, int a[]) {
    UNMETERED(printf("%d:", n); for (int i = 0; i < n; i++) printf(" %d", a[i]); putchar('\n'));
}

void putfarray(int n, float a[]) {
    UNMETERED(printf("%d:", n); for (int i = 0; i < n; i++) printf(" %a", a[i]); putchar('\n'));
}

void putf(char format[], ...) {
    va_list args;
    va_start(args, format);
    UNMETERED(vprintf(format, args));
    va_end(args);
}

void _sysy_starttime(int line) { TIMER("starttime", line); }
void _sysy_stoptime(int line) { TIMER("stoptime", line); }
