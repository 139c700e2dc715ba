#include "host/server/io/outbox.h"

#include "base/clock.h"

#include <errno.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

void outbox_init(Outbox *outbox, int socket, int drain_epoll, size_t backlog_limit)
{
    *outbox =
        (Outbox){socket, drain_epoll, backlog_limit, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
}

void outbox_free(Outbox *outbox)
{
    spool_free(&outbox->backlog);
    pthread_cond_destroy(&outbox->is_drained);
    pthread_mutex_destroy(&outbox->lock);
}

static bool watch(Outbox *outbox, int operation)
{
    struct epoll_event event = {EPOLLOUT, {.fd = outbox->socket}};
    return epoll_ctl(outbox->drain_epoll, operation, outbox->socket, &event) == 0;
}

static void start_draining(Outbox *outbox)
{
    if (outbox->is_draining || outbox->is_broken || spool_is_empty(&outbox->backlog))
        return;
    outbox->progress_at = clock_nanoseconds();
    outbox->is_draining = watch(outbox, EPOLL_CTL_ADD);
    outbox->is_broken = !outbox->is_draining;
}

static void give_up(Outbox *outbox)
{
    outbox->is_broken = true;
    shutdown(outbox->socket, SHUT_RDWR); /* which drain_epoll reports */
}

static size_t send_at_once(Outbox *outbox, Span first, Span second)
{
    struct iovec pieces[] = {{(void *)first.data, first.length}, {(void *)second.data, second.length}};
    struct msghdr message = {.msg_iov = pieces, .msg_iovlen = COUNT_OF(pieces)};
    ssize_t count = sendmsg(outbox->socket, &message, MSG_NOSIGNAL);
    outbox->is_broken = count < 0 && errno != EAGAIN && errno != EINTR;
    return (size_t)MAX(count, 0);
}

static void queue(Outbox *outbox, Span bytes)
{
    if (!bytes.length || outbox->is_broken || spool_append(&outbox->backlog, bytes))
        return;
    fprintf(stderr, "kiln-server: cannot keep a response for a slow client: %s\n", strerror(errno));
    give_up(outbox);
}

bool outbox_send(Outbox *outbox, Span first, Span second)
{
    pthread_mutex_lock(&outbox->lock);
    while (outbox->is_draining && spool_size(&outbox->backlog) > outbox->backlog_limit)
        pthread_cond_wait(&outbox->is_drained, &outbox->lock);
    bool may_send = !outbox->is_draining && !outbox->is_broken && (first.length || second.length);
    size_t sent = may_send ? send_at_once(outbox, first, second) : 0;
    queue(outbox, span_from(first, MIN(sent, first.length)));
    queue(outbox, span_from(second, sent - MIN(sent, first.length)));
    start_draining(outbox);
    bool is_sound = !outbox->is_broken;
    pthread_mutex_unlock(&outbox->lock);
    return is_sound;
}

void outbox_send_file(Outbox *outbox, int file, off_t start, off_t end)
{
    pthread_mutex_lock(&outbox->lock);
    spool_append_file(&outbox->backlog, file, start, end);
    start_draining(outbox);
    pthread_mutex_unlock(&outbox->lock);
}

bool outbox_leave(Outbox *outbox)
{
    pthread_mutex_lock(&outbox->lock);
    bool is_left = outbox->is_left = outbox->is_draining;
    pthread_mutex_unlock(&outbox->lock);
    return is_left;
}

/* One piece at a time, so that a fast client does not starve the others. */
bool outbox_drain(Outbox *outbox)
{
    pthread_mutex_lock(&outbox->lock);
    if (!outbox->is_broken && spool_send(&outbox->backlog, outbox->socket) > 0)
        outbox->progress_at = clock_nanoseconds();
    else if (errno != EAGAIN && errno != EINTR)
        outbox->is_broken = true;
    bool is_ours = false;
    if (outbox->is_broken || spool_is_empty(&outbox->backlog)) {
        watch(outbox, EPOLL_CTL_DEL);
        spool_free(&outbox->backlog);
        is_ours = outbox->is_left;
        outbox->is_draining = outbox->is_left = false;
        pthread_cond_signal(&outbox->is_drained);
    }
    pthread_mutex_unlock(&outbox->lock);
    return is_ours;
}

bool outbox_check_progress(Outbox *outbox, uint64_t since)
{
    pthread_mutex_lock(&outbox->lock);
    bool is_draining = outbox->is_draining;
    if (is_draining && outbox->progress_at < since)
        give_up(outbox);
    pthread_mutex_unlock(&outbox->lock);
    return is_draining;
}
