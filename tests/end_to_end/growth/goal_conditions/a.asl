!main.
+!main : conatus.parameter(n, N)
   <- for (.range(I, 1, N)) { !!await(I) };
      .wait(1);
      for (.range(I, 1, N)) { +sent(I, now) }.
+!await(I) <: sent(I, _) <- true.
