/* The inside of a SandboxHost, for the sandbox's own files. */
#pragma once

#include <pthread.h>

#include "sandbox/protocol.h"
#include "sandbox/sandbox.h"

struct SandboxHost {
    const char *launcher;
    int landlock_abi; /* 0 without Landlock */
    uint64_t key;
    atomic_bool listener_taken; /* by something above the judge; a filter chain has only one */
    pthread_t builder;
    bool building;
    pthread_mutex_t lock;
    LauncherSetup *setups[2][2]; /* by tree, then by listener; built on first use */
};

/* NULL on failure. */
const LauncherSetup *host_setup(SandboxHost *host, bool tree, bool listener, Error *error);
