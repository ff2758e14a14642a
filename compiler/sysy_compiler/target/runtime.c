/* The SysY runtime library of sysy-lsp.  It needs gcc or clang, and POSIX's clock_gettime.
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

/* Timers.  As in the official library, each stoptime() makes a row.  The rows go to standard error at
 * the exit, and their total follows even if there are none. */

static struct timer {
    int start_line, stop_line;
    long long elapsed;
    struct timer *next;
} *timers, **last_link = &timers;

static int start_line;
static long long started;

static long long nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static void report_time(long long elapsed) {
    long long seconds = elapsed / 1000000000;
    fprintf(stderr, ": %lldH-%lldM-%lldS-%lldus\n", seconds / 3600, seconds / 60 % 60, seconds % 60,
            elapsed / 1000 % 1000000);
}

static void report_timers(void) {
    long long total = 0;
    fflush(stdout);
    for (struct timer *timer = timers; timer; timer = timer->next) {
        fprintf(stderr, "Timer@%04d-%04d", timer->start_line, timer->stop_line);
        report_time(timer->elapsed);
        total += timer->elapsed;
    }
    fputs("TOTAL", stderr);
    report_time(total);
}

__attribute__((constructor)) static void begin(void) {
    atexit(report_timers);
    started = nanoseconds();
}

void _sysy_starttime(int line) {
    start_line = line;
    started = nanoseconds();
}

void _sysy_stoptime(int line) {
    long long elapsed = nanoseconds() - started;
    struct timer *timer = malloc(sizeof *timer);
    if (!timer) return;
    *timer = (struct timer){start_line, line, elapsed, NULL};
    *last_link = timer;
    last_link = &timer->next;
}
