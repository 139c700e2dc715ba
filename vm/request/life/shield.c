#include "vm/request/shield.h"

#include "vm/request/internal.h"

bool shield_raise(Shield *shield, bool pins_fiber)
{
    Worker *worker = current_worker();
    shield->outer = worker->shield;
    shield->stack = request->stack.top;
    shield->pins_fiber = pins_fiber;
    worker->shield = shield;
    return !worker->is_abandoned;
}

bool shield_lower(const Shield *shield)
{
    current_worker()->shield = shield->outer;
    return !shield_holds_error();
}

bool shield_holds_error(void)
{
    return current_worker()->is_abandoned;
}

void shield_resume(void)
{
    if (UNLIKELY(shield_holds_error()))
        request_abandon();
}

void request_abandon(void)
{
    request->frame = NULL;
    current_worker()->is_abandoned = true;
    request_interrupt(request, INTERRUPT_ABANDONED);
    _longjmp(current_worker()->shield->landing, 1);
}

static bool is_on_running_stack(const Shield *shield)
{
    return shield && shield->stack == request->stack.top;
}

bool shields_pin_fiber(void)
{
    for (const Shield *shield = current_worker()->shield; is_on_running_stack(shield);
         shield = shield->outer) {
        if (shield->pins_fiber)
            return true;
    }
    return false;
}

/* The link that leads from the running stack's shields to those of its resumer. */
static Shield **link_to_resumer(Shield **link)
{
    while (is_on_running_stack(*link))
        link = &(*link)->outer;
    return link;
}

Shield *shields_set_aside(void)
{
    Shield *own = current_worker()->shield, **link = link_to_resumer(&own);
    current_worker()->shield = *link;
    *link = NULL;
    return own;
}

void shields_put_back(Shield *innermost)
{
    *link_to_resumer(&innermost) = current_worker()->shield;
    current_worker()->shield = innermost;
}
