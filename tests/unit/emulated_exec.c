/*
 * Criterion runs each test by executing the test program anew, which the kernel cannot do for one of
 * another processor. In a cross build this stands in for the C library's execve, and starts the emulator.
 */
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef EMULATOR
__attribute__((visibility("default"))) int execve(const char *path, char *const arguments[],
                                                  char *const environment[])
{
    enum { MOST_ARGUMENTS = 64 };
    const char *command[MOST_ARGUMENTS + 1] = {"/usr/bin/env", EMULATOR, realpath(path, NULL)};
    for (size_t from = 1, to = 3; arguments[from] && to < MOST_ARGUMENTS;)
        command[to++] = arguments[from++];
    return (int)syscall(SYS_execve, command[0], command, environment);
}
#endif
