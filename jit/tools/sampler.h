/* kiln.sample: a timer on each thread's processor time, whose signal notes the calls in progress. */
#pragma once

/* Once, before any request. Says on standard error if it cannot; the others then do nothing. */
void sampler_start(void);
/* Around each request, on its thread. */
void sampler_resume(void);
void sampler_pause(void);
/* A child inherits the samples, but no timer. */
void sampler_follow_fork(void);
