--TEST--
A lazy object that its initializer drops is an error, and one with another owner is not
--FILE--
<?php
class Item { public $name; }
$accesses = ['$item->name = 1;', '$name = $item->name;', 'isset($item->name);', 'unset($item->name);', '$item->name .= "a";', '$item->name[] = 1;', '$item->name ??= 1;'];
foreach ($accesses as $access) {
    foreach ([false, true] as $keeps) {
        $item = (new ReflectionClass(Item::class))->newLazyGhost(function () { $GLOBALS['item'] = null; });
        $other = $keeps ? $item : null;
        try { eval($access); echo "done\n"; } catch (Error $error) { echo $error->getMessage(), "\n"; }
    }
}
--EXPECT--
Lazy object was released during initialization
done
Lazy object was released during initialization
done
Lazy object was released during initialization
done
Lazy object was released during initialization
done
Lazy object was released during initialization
done
Lazy object was released during initialization
done
Lazy object was released during initialization
Attempt to assign property "name" on null
