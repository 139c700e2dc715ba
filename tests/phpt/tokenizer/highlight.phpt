--TEST--
Source is coloured by token, or stripped of whitespace and comments
--FILE--
<?php
$source = "a <b>\n<?php /* c */ \$a  = \"x \$b[1]\" . __LINE__;\t// d\nf(<<<A\n q\n A, 1); ?>&";
echo highlight_string($source, true), "\n";
echo php_strip_whitespace('data:,' . rawurlencode($source)), "\n";
?>
--EXPECT--
<pre><code style="color: #000000">a &lt;b&gt;
<span style="color: #0000BB">&lt;?php </span><span style="color: #FF8000">/* c */ </span><span style="color: #0000BB">$a  </span><span style="color: #007700">= </span><span style="color: #DD0000">"x </span><span style="color: #0000BB">$b</span><span style="color: #007700">[</span><span style="color: #0000BB">1</span><span style="color: #007700">]</span><span style="color: #DD0000">" </span><span style="color: #007700">. </span><span style="color: #0000BB">__LINE__</span><span style="color: #007700">;    </span><span style="color: #FF8000">// d
</span><span style="color: #0000BB">f</span><span style="color: #007700">(&lt;&lt;&lt;A
</span><span style="color: #DD0000"> q
</span><span style="color: #007700"> A, </span><span style="color: #0000BB">1</span><span style="color: #007700">); </span><span style="color: #0000BB">?&gt;</span>&amp;</code></pre>

Warning: php_strip_whitespace(): data:// wrapper is disabled in the server configuration by allow_url_include=0 in Standard input code on line 4

Warning: php_strip_whitespace(data:,a%20%3Cb%3E%0A%3C%3Fphp%20%2F%2A%20c%20%2A%2F%20%24a%20%20%3D%20%22x%20%24b%5B1%5D%22%20.%20__LINE__%3B%09%2F%2F%20d%0Af%28%3C%3C%3CA%0A%20q%0A%20A%2C%201%29%3B%20%3F%3E%26): Failed to open stream: no suitable wrapper could be found in Standard input code on line 4

