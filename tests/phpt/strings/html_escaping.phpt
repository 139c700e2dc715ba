--TEST--
HTML escaping by flags, document type and character set
--FILE--
<?php
echo htmlspecialchars("<a href='x'>é\xFF &amp; \"</a>"), "\n";
echo htmlspecialchars("&amp; &bogus; &#x41; '", ENT_QUOTES | ENT_HTML5, double_encode: false), "\n";
var_dump(htmlspecialchars("\xFF", ENT_QUOTES));
echo htmlentities('café ≂̸', ENT_HTML5), ' ', htmlentities("\x80", ENT_QUOTES, 'cp1252'), "\n";
echo html_entity_decode('&eacute;&#8364;&apos;&nope;'), ' ', htmlspecialchars_decode('&lt;&eacute;&#039;'), "\n";
echo strip_tags('<p class="a>b">x<!-- c --><B>y</B><?php echo ">" ?></p>', ['b']), "\n";
--EXPECT--
&lt;a href=&#039;x&#039;&gt;é� &amp;amp; &quot;&lt;/a&gt;
&amp; &amp;bogus; &#x41; &apos;
string(0) ""
caf&eacute; &nesim; &euro;
é€&apos;&nope; <&eacute;'
x<B>y</B>
