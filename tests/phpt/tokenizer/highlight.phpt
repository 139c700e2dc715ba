--TEST--
Source is coloured by token, or stripped of whitespace and comments
--FILE--
<?php
$source = "a <b>\n<?php /* c */ \$a  = \"x \$b[1]\" . __LINE__;\t// d\nf(<<<A\n q\n A, 1); ?>&";
echo highlight_string($source, true), "\n";
$file = tempnam(sys_get_temp_dir(), 'kiln');
file_put_contents($file, $source);
echo php_strip_whitespace($file), "\n";
unlink($file);
?>
--EXPECT--
<pre><code style="color: #000000">a &lt;b&gt;
<span style="color: #0000BB">&lt;?php </span><span style="color: #FF8000">/* c */ </span><span style="color: #0000BB">$a  </span><span style="color: #007700">= </span><span style="color: #DD0000">"x </span><span style="color: #0000BB">$b</span><span style="color: #007700">[</span><span style="color: #0000BB">1</span><span style="color: #007700">]</span><span style="color: #DD0000">" </span><span style="color: #007700">. </span><span style="color: #0000BB">__LINE__</span><span style="color: #007700">;    </span><span style="color: #FF8000">// d
</span><span style="color: #0000BB">f</span><span style="color: #007700">(&lt;&lt;&lt;A
</span><span style="color: #DD0000"> q
</span><span style="color: #007700"> A, </span><span style="color: #0000BB">1</span><span style="color: #007700">); </span><span style="color: #0000BB">?&gt;</span>&amp;</code></pre>
a <b>
<?php  $a = "x $b[1]" . __LINE__; f(<<<A
 q
 A,
1); ?>&
