/* The page's style and script, as C strings. The script is its files in this order. */
    .section .rodata
    .globl page_style, page_script
page_style:
    .incbin "host/prof/page/style.css"
    .byte 0
page_script:
    .incbin "host/prof/page/elements.js"
    .incbin "host/prof/page/graph.js"
    .incbin "host/prof/page/flame.js"
    .incbin "host/prof/page/calls.js"
    .incbin "host/prof/page/function.js"
    .incbin "host/prof/page/main.js"
    .byte 0

    .section .note.GNU-stack, "", %progbits
