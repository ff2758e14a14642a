/* The SysY runtime library of sysy-lsp.  It needs a C library with POSIX's clock_gettime.
 *
 *     riscv64-linux-gnu-gcc -O2 -static program.s runtime.c -o program
 */
#define _POSIX_C_SOURCE 200809L

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Input.  Where there is no number the result is 0, and where there is no character it is -1. */

int getint(void) {
    int value;
    return scanf("%d", &value) == 1 ? value : 0;
}

int getch(void) { return getchar(); }

float getfloat(void) {
    float value;
    return scanf("%a", &value) == 1 ? value : 0;
}

int getarray(int elements[]) {
    int count = getint();
    for (int i = 0; i < count; i++) elements[i] = getint();
    return count;
}

int getfarray(float elements[]) {
    int count = getint();
    for (int i = 0; i < count; i++) elements[i] = getfloat();
    return count;
}

/* Output. */

void putint(int value) { printf("%d", value); }

void putch(int character) { putchar(character); }

void putfloat(float value) { printf("%a", value); }

void putarray(int count, int elements[]) {
    printf("%d:", count);
    for (int i = 0; i < count; i++) printf(" %d", elements[i]);
    putchar('\n');
}

void putfarray(int count, float elements[]) {
    printf("%d:", count);
    for (int i = 0; i < count; i++) printf(" %a", elements[i]);
    putchar('\n');
}

void putf(char format[], ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}

/* Timers.  Each reports on standard error as it stops, and their sum follows at the exit. */

static int running, start_line;
static long long started, total;

static long long microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static void report(const char *label, long long elapsed) {
    long long seconds = elapsed / 1000000;
    fprintf(stderr, "%s: %lldH-%lldM-%lldS-%lldus\n", label, seconds / 3600, seconds / 60 % 60,
            seconds % 60, elapsed % 1000000);
}

static void report_total(void) { report("TOTAL", total); }

void _sysy_starttime(int line) {
    running = 1;
    start_line = line;
    started = microseconds();
}

void _sysy_stoptime(int line) {
    static int has_total;
    long long elapsed = microseconds() - started;
    char label[32];
    if (!running) return;
    running = 0;
    total += elapsed;
    snprintf(label, sizeof label, "Timer@%04d-%04d", start_line, line);
    report(label, elapsed);
    if (!has_total) has_total = atexit(report_total) == 0;
}
