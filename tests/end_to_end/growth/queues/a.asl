!main.
+!main : conatus.parameter(n, N)
   <- .queue.create(Plain); .queue.create(Sorted, priority);
      for (.range(I, 1, N)) { .queue.add(Plain, I); .queue.add(Sorted, job(I mod 97, I)) };
      while (not .empty(Plain)) { .member(Item, Plain); .queue.remove(Plain, Item); .queue.remove(Sorted, _) }.
