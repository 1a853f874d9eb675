+!goal$i <- !helper$i; +note$i.
