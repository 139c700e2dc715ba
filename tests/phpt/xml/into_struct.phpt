--TEST--
xml_parse_into_struct and the parser's options
--FILE--
<?php
foreach ([[], [XML_OPTION_SKIP_WHITE => true, XML_OPTION_CASE_FOLDING => false, XML_OPTION_SKIP_TAGSTART => 1, XML_OPTION_TARGET_ENCODING => 'us-ascii']] as $options) {
    $parser = xml_parser_create();
    foreach ($options as $option => $value) {
        xml_parser_set_option($parser, $option, $value);
    }
    var_dump(xml_parse_into_struct($parser, "<aa k='v'> <bb>x &amp; é</bb>y&lt;z<bb/>\n</aa>", $values, $index));
    echo json_encode([$values, $index, xml_parser_get_option($parser, XML_OPTION_TARGET_ENCODING)]), "\n";
}
--EXPECT--
int(1)
[[{"tag":"AA","type":"open","level":1,"attributes":{"K":"v"},"value":" "},{"tag":"BB","type":"complete","level":2,"value":"x & \u00e9"},{"tag":"AA","value":"y<z","type":"cdata","level":1},{"tag":"BB","type":"complete","level":2},{"tag":"AA","value":"\n","type":"cdata","level":1},{"tag":"AA","type":"close","level":1}],{"AA":[0,2,4,5],"BB":[1,3]},"UTF-8"]
int(1)
[[{"tag":"a","type":"open","level":1,"attributes":{"k":"v"}},{"tag":"b","type":"complete","level":2,"value":"x & ?"},{"tag":"a","value":"y<z","type":"cdata","level":1},{"tag":"b","type":"complete","level":2},{"tag":"a","type":"close","level":1}],{"a":[0,2,4],"b":[1,3]},"US-ASCII"]
