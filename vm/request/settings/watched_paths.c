/*
 * Autoloaders and template engines ask for the same few hundred paths in every request, and each time
 * the kernel walks the path. Here the answers are kept, with an inotify watch on every directory along
 * the way. The kernel queues an event before the call that caused it returns, so if the queue is empty,
 * every kept answer is still true. Each question therefore begins with a look at the queue: one system
 * call still, but one that costs a seventh of a walk.
 *
 * An event in a directory outdates the answers that end there. One that concerns a watched directory
 * itself, as in a deploy, drops everything, and so does a mount. Only what events vouch for is kept:
 * no path through a symbolic link, nothing on a file system that another machine can change, and no
 * sizes or times, which mapped files and hard links change without an event.
 */
#include "vm/request/watched_paths.h"

#include "base/arena.h"
#include "base/map.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

enum {
    /* Closing an inotify descriptor takes milliseconds, which a short run would not win back. */
    QUESTIONS_BEFORE_WATCHING = 50000,
    QUESTIONS_PER_WATCH = 100, /* what setting one up may cost; so long a pause follows dropping it */
    MOST_DIRECTORIES = 2048,   /* watches come out of an allowance that the user's programs share */
    MOST_BYTES = 2 << 20,
    ZFS_MAGIC = 0x2FC12FC1,
};

typedef struct Directory {
    struct Directory *parent;
    Span path; /* empty for the root */
    uint32_t version;
} Directory;

typedef struct Answer {
    const Directory *directory; /* the last on the path that exists */
    uint32_t version;
    mode_t type; /* S_IFLNK if the system must be asked */
} Answer;

static struct {
    pthread_mutex_t lock;
    uint32_t pause; /* in questions */
    bool has_started;
    atomic_bool is_stopped;
    int events, mounts, poll; /* descriptors */
    Map answers;              /* by path as it was asked for */
    Map directories;          /* by path */
    Map watches;              /* from a watch descriptor to its Directory */
    Arena arena;
} watch = {PTHREAD_MUTEX_INITIALIZER, QUESTIONS_BEFORE_WATCHING};

void watched_paths_stop(void)
{
    watch.is_stopped = true;
}

static bool add_to_poll(int descriptor, uint32_t events)
{
    return epoll_ctl(watch.poll, EPOLL_CTL_ADD, descriptor,
                     &(struct epoll_event){events, {.fd = descriptor}}) == 0;
}

static bool start_watching(void)
{
    watch.has_started = true;
    watch.events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    watch.mounts = open("/proc/self/mountinfo", O_RDONLY | O_CLOEXEC);
    watch.poll = epoll_create1(EPOLL_CLOEXEC);
    /* A child of fork() shares the queue, and would take events that its parent needs. */
    if (add_to_poll(watch.events, EPOLLIN) && add_to_poll(watch.mounts, EPOLLPRI) &&
        pthread_atfork(NULL, NULL, watched_paths_stop) == 0)
        return true;
    close(watch.events);
    close(watch.mounts);
    close(watch.poll);
    watched_paths_stop();
    return false;
}

static void forget_everything(void)
{
    watch.pause += watch.watches.count * QUESTIONS_PER_WATCH;
    map_each(entry, &watch.watches)
        inotify_rm_watch(watch.events, (int)entry->hash);
    map_free(&watch.watches);
    map_free(&watch.directories);
    map_free(&watch.answers);
    arena_free(&watch.arena);
}

typedef char JoinedPath[PATH_MAX + NAME_MAX + 1];

static Span path_in(const Directory *directory, Span name, JoinedPath buffer)
{
    int length = sprintf(buffer, "%.*s/%.*s", (int)directory->path.length, directory->path.data,
                         (int)name.length, name.data);
    return (Span){buffer, (size_t)length};
}

static void take_event(const struct inotify_event *event)
{
    Directory *directory = map_get_word(&watch.watches, (uint64_t)event->wd);
    JoinedPath path;
    if (event->mask & IN_Q_OVERFLOW || (directory && !event->len) ||
        (directory && map_get_text(&watch.directories, path_in(directory, span_of(event->name), path))))
        forget_everything();
    else if (directory && !(event->mask & IN_ATTRIB))
        directory->version++;
}

static void take_events(void)
{
    _Alignas(struct inotify_event) char bytes[4096];
    for (ssize_t size; (size = read(watch.events, bytes, sizeof(bytes))) > 0;) {
        for (const char *at = bytes; at < bytes + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            take_event(event);
            at += sizeof(*event) + event->len;
        }
    }
}

static bool catch_up(void)
{
    struct epoll_event ready[2];
    int count = epoll_wait(watch.poll, ready, COUNT_OF(ready), 0);
    for (int i = 0; i < count; i++)
        (ready[i].data.fd == watch.events ? take_events : forget_everything)();
    return count >= 0;
}

static bool is_changed_only_from_here(const char *path)
{
    struct statfs system;
    if (statfs(path, &system) != 0)
        return false;
    switch ((uint32_t)system.f_type) {
    case EXT4_SUPER_MAGIC:
    case XFS_SUPER_MAGIC:
    case BTRFS_SUPER_MAGIC:
    case F2FS_SUPER_MAGIC:
    case ZFS_MAGIC:
    case TMPFS_MAGIC:
    case OVERLAYFS_SUPER_MAGIC: return true;
    default: return false;
    }
}

/* NULL if it cannot be watched, or is watched under another path. */
static Directory *watch_directory(Directory *parent, Span path)
{
    const char *name = parent ? path.data : "/";
    uint32_t mask = IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB | IN_DELETE_SELF | IN_MOVE_SELF;
    if (watch.watches.count == MOST_DIRECTORIES || !is_changed_only_from_here(name))
        return NULL;
    int descriptor = inotify_add_watch(watch.events, name, mask | IN_ONLYDIR | IN_DONT_FOLLOW);
    if (descriptor < 0 || map_get_word(&watch.watches, (uint64_t)descriptor))
        return NULL;
    Directory *directory = arena_alloc(&watch.arena, sizeof(Directory));
    *directory = (Directory){parent ? parent : directory, arena_copy_span(&watch.arena, path)};
    map_set_word(&watch.watches, (uint64_t)descriptor, directory);
    map_set_text(&watch.directories, directory->path, directory);
    return directory;
}

/* Each directory is watched before anything in it is looked at, so no change can slip between. */
static Answer walk(Directory *directory, const char *rest)
{
    while (*(rest += strspn(rest, "/"))) {
        Span name = {rest, strcspn(rest, "/")};
        rest += name.length;
        if (span_equal(name, SPAN(".")) || span_equal(name, SPAN(".."))) {
            directory = name.length == 2 ? directory->parent : directory;
            continue;
        }
        JoinedPath buffer;
        Span path = path_in(directory, name, buffer);
        Directory *next = map_get_text(&watch.directories, path);
        if (!next) {
            struct stat status;
            mode_t type = lstat(buffer, &status) == 0 ? status.st_mode & S_IFMT
                          : errno == ENOENT           ? 0
                                                      : S_IFLNK;
            if (!*rest || type != S_IFDIR)
                return (Answer){directory, directory->version, *rest && type != S_IFLNK ? 0 : type};
            if (!(next = watch_directory(directory, path)))
                return (Answer){directory, directory->version, S_IFLNK};
        }
        directory = next;
    }
    return (Answer){directory, directory->version, S_IFDIR};
}

/* A program that goes through a tree once should not pay for watching it. */
static bool was_asked_before(Span path)
{
    static uint32_t hashes[1 << 12];
    uint64_t hash = hash_bytes(path);
    uint32_t *seen = &hashes[hash % COUNT_OF(hashes)], before = *seen;
    *seen = (uint32_t)(hash >> 32);
    return before == *seen;
}

static mode_t answer_for(Span path)
{
    if (watch.arena.reserved_bytes > MOST_BYTES)
        forget_everything();
    if (!catch_up() || watch.pause)
        return S_IFLNK;
    Answer *answer = map_get_text(&watch.answers, path);
    if (answer && answer->version == answer->directory->version)
        return answer->type;
    if (path.length >= PATH_MAX || (!answer && !was_asked_before(path)))
        return S_IFLNK;
    Directory *root = map_get_text(&watch.directories, SPAN(""));
    if (!root && !(root = watch_directory(NULL, SPAN("")))) {
        watched_paths_stop();
        return S_IFLNK;
    }
    if (!answer) {
        answer = arena_alloc(&watch.arena, sizeof(Answer));
        map_set_text(&watch.answers, arena_copy_span(&watch.arena, path), answer);
    }
    *answer = walk(root, path.data);
    return answer->type;
}

bool watched_path_type(const char *path, mode_t *type)
{
    /* Waiting for another thread would take longer than asking the system. */
    if (path[0] != '/' || watch.is_stopped || pthread_mutex_trylock(&watch.lock) != 0)
        return false;
    *type = S_IFLNK;
    if (watch.pause)
        watch.pause--;
    else if (watch.has_started ? !watch.is_stopped : start_watching())
        *type = answer_for(span_of(path));
    pthread_mutex_unlock(&watch.lock);
    return *type != S_IFLNK;
}
