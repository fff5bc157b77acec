/* Linked into a program: forks it for each case, before any of its own code has run.
   Contest code defines `read`, `write` and `fork` itself, so those names are not used. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

extern pid_t __fork(void);
/* `std::locale::classic()`: every C++ program's first work, which the forks can share. */
extern void *_ZNSt6locale7classicEv(void) __attribute__((weak));

#ifdef GENERATOR
#include <sys/time.h>
#include <time.h>

static uint64_t seed, ticks, draws;

static uint64_t draw(void) {
    uint64_t bits = seed * 0x9E3779B97F4A7C15 + ++draws * 0xD1B54A32D192ED03;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

/* Seeds that are close get times that are not. It advances, so that a timed loop ends. */
static uint64_t nanoseconds(void) {
    uint64_t spread = seed * 0x9E3779B1 % (1 << 30);
    return (spread + 1000000000) * 1000000000 + spread % 999999937 + ++ticks * 1000;
}

#define REPLACES __attribute__((weak))

REPLACES time_t time(time_t *copy) {
    time_t now = nanoseconds() / 1000000000;
    return copy ? *copy = now : now;
}

REPLACES clock_t clock(void) { return nanoseconds() / 1000 % 2000000011; }

REPLACES int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    uint64_t time = nanoseconds();
    *now = (struct timeval){time / 1000000000, time % 1000000000 / 1000};
    return 0;
}

REPLACES int clock_gettime(clockid_t which, struct timespec *now) {
    uint64_t time = nanoseconds();
    *now = (struct timespec){time / 1000000000, time % 1000000000};
    return 0;
}

REPLACES ssize_t getrandom(void *bytes, size_t count, unsigned flags) {
    for (size_t at = 0; at < count; at++) ((uint8_t *)bytes)[at] = draw();
    return count;
}

/* `std::random_device::operator()`. */
unsigned __wrap__ZNSt13random_device9_M_getvalEv(void *device) { return draw(); }
#endif

__attribute__((constructor(101))) static void serve(int argc, char **argv) {
    const char *number = getenv("RUNIT_CHANNEL");
    if (!number) return;
    int channel = atoi(number);
    unsetenv("RUNIT_CHANNEL");
    if (_ZNSt6locale7classicEv) _ZNSt6locale7classicEv();
    uint64_t request;
    while (syscall(SYS_read, channel, &request, sizeof request) == sizeof request) {
        pid_t child = __fork();
        if (child == 0) {
            syscall(SYS_close, channel);
            syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
#ifdef GENERATOR
            static char text[21];
            seed = request;
            snprintf(text, sizeof text, "%llu", (unsigned long long)seed);
            argv[argc - 1] = text;
#endif
            return;
        }
        int status;
        struct rusage used;
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &used) < 0) break;
        int64_t seconds = used.ru_utime.tv_sec + used.ru_stime.tv_sec;
        int64_t reply[] = {status, seconds * 1000000 + used.ru_utime.tv_usec + used.ru_stime.tv_usec,
                           used.ru_maxrss * 1024};
        syscall(SYS_write, channel, reply, sizeof reply);
    }
    _exit(1);
}
