/*
 * context_prepare and context_switch; see context.h.
 *
 * A saved context is the callee-saved registers and a return address. A new one returns into
 * context_start with a zero frame pointer, where both frame walks and unwinding end.
 */
#define FUNCTION(name) .globl name; .hidden name; .type name, %function; name:

    .text
#if defined(__x86_64__)

FUNCTION(context_switch)
    push %rbp
    push %rbx
    push %r12
    push %r13
    push %r14
    push %r15
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    pop %r15
    pop %r14
    pop %r13
    pop %r12
    pop %rbx
    pop %rbp
    ret

FUNCTION(context_prepare)
    lea -72(%rdi), %rax
    mov %rsi, 0(%rax)   /* r15 */
    mov %rdx, 8(%rax)   /* r14 */
    movq $0, 40(%rax)   /* rbp */
    lea context_start(%rip), %rcx
    mov %rcx, 48(%rax)
    ret

context_start:
    .cfi_startproc
    .cfi_undefined %rip
    mov %r14, %rdi
    call *%r15
    ud2
    .cfi_endproc

#elif defined(__aarch64__)

FUNCTION(context_switch)
    stp x29, x30, [sp, #-160]!
    stp x19, x20, [sp, #16]
    stp x21, x22, [sp, #32]
    stp x23, x24, [sp, #48]
    stp x25, x26, [sp, #64]
    stp x27, x28, [sp, #80]
    stp d8, d9, [sp, #96]
    stp d10, d11, [sp, #112]
    stp d12, d13, [sp, #128]
    stp d14, d15, [sp, #144]
    mov x2, sp
    str x2, [x0]
    mov sp, x1
    ldp x19, x20, [sp, #16]
    ldp x21, x22, [sp, #32]
    ldp x23, x24, [sp, #48]
    ldp x25, x26, [sp, #64]
    ldp x27, x28, [sp, #80]
    ldp d8, d9, [sp, #96]
    ldp d10, d11, [sp, #112]
    ldp d12, d13, [sp, #128]
    ldp d14, d15, [sp, #144]
    ldp x29, x30, [sp], #160
    ret

FUNCTION(context_prepare)
    sub x0, x0, #176
    adr x3, context_start
    stp xzr, x3, [x0]       /* x29, x30 */
    stp x1, x2, [x0, #16]   /* x19, x20 */
    ret

context_start:
    .cfi_startproc
    .cfi_undefined x30
    mov x0, x20
    blr x19
    brk #0
    .cfi_endproc

#else
#error "fibers are not written for this processor"
#endif
    .section .note.GNU-stack, "", %progbits
