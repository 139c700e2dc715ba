/* The start of kiln.dump's page, as a C string. */
    .section .rodata
    .globl dump_page_head
    .hidden dump_page_head
dump_page_head:
    .incbin "jit/tools/dump_page_head.html"
    .byte 0

    .section .note.GNU-stack, "", %progbits
