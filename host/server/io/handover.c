#include "host/server/io/handover.h"

#include <string.h>
#include <sys/socket.h>

typedef union Envelope {
    struct cmsghdr header;
    char room[CMSG_SPACE(sizeof(int))];
} Envelope;

bool handover_open(Handover *handover)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    *handover = (Handover){ends[0], ends[1]};
    return true;
}

static struct msghdr message_of(struct iovec *content, Envelope *envelope)
{
    return (struct msghdr){
        .msg_iov = content, .msg_iovlen = 1, .msg_control = envelope, .msg_controllen = sizeof(*envelope)};
}

bool handover_send(const Handover *handover, int socket, uint8_t service)
{
    Envelope envelope = {.room = {0}};
    envelope.header.cmsg_len = CMSG_LEN(sizeof(int));
    envelope.header.cmsg_level = SOL_SOCKET;
    envelope.header.cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(&envelope.header), &socket, sizeof(int));
    struct iovec content = {&service, 1};
    struct msghdr message = message_of(&content, &envelope);
    return sendmsg(handover->sender, &message, MSG_NOSIGNAL) == 1;
}

int handover_receive(const Handover *handover, uint8_t *service)
{
    Envelope envelope;
    struct iovec content = {service, 1};
    struct msghdr message = message_of(&content, &envelope);
    int socket = -1;
    if (recvmsg(handover->receiver, &message, MSG_CMSG_CLOEXEC) == 1 && CMSG_FIRSTHDR(&message))
        memcpy(&socket, CMSG_DATA(&envelope.header), sizeof(int));
    return socket;
}
