<?php
foreach ([INI_SCANNER_NORMAL, INI_SCANNER_RAW, INI_SCANNER_TYPED] as $mode) {
    parse_ini_string(input(), $mode != INI_SCANNER_RAW, $mode);
}
ini_parse_quantity(input());
