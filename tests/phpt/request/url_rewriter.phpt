--TEST--
The URL rewriter adds to links and forms of trusted hosts only
--INI--
url_rewriter.tags="a=href,form="
url_rewriter.hosts=shop.test
--FILE--
<?php output_add_rewrite_var('k', '<v>'); echo ob_list_handlers()[0], "\n"; ?>
<a href=""> <A class=x HREF='/p?q=1#f'> <a href=#top> <a href = p> <a href="//shop.test"> <img href="p">
<a href="https://other.test/"> <a href="mailto:a@shop.test"> <a href="http://shop.test:81/p">
<form> <form action="http://other.test/"> <form action="/p"/>
--EXPECT--
URL-Rewriter
<a href="?k=%3Cv%3E"> <A class=x HREF='/p?q=1&k=%3Cv%3E#f'> <a href=#top> <a href = p?k=%3Cv%3E> <a href="//shop.test/?k=%3Cv%3E"> <img href="p">
<a href="https://other.test/"> <a href="mailto:a@shop.test"> <a href="http://shop.test:81/p?k=%3Cv%3E">
<form><input type="hidden" name="k" value="&lt;v&gt;" /> <form action="http://other.test/"> <form action="/p"/><input type="hidden" name="k" value="&lt;v&gt;" />
