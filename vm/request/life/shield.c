#include "vm/request/shield.h"

#include "vm/request/internal.h"

bool shield_raise(Shield *shield, bool pins_fiber)
{
    Worker *worker = current_worker();
    shield->outer = worker->shield;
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
    request->script_frame = NULL;
    current_worker()->is_abandoned = true;
    request_interrupt(request, INTERRUPT_ABANDONED);
    _longjmp(current_worker()->shield->landing, 1);
}

bool shields_pin_fiber(void)
{
    for (const Shield *shield = current_worker()->shield; shield; shield = shield->outer) {
        if (shield->pins_fiber)
            return true;
    }
    return false;
}

Shield *shields_switch(Shield *innermost)
{
    Shield *former = current_worker()->shield;
    current_worker()->shield = innermost;
    return former;
}
