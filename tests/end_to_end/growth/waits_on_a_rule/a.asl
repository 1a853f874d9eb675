ready(I) :- sent(parcel, I) & open.
open.
!main.
+!main : conatus.parameter(n, N)
   <- for (.range(I, 1, N)) { !!await(I) };
      .wait(1);
      for (.range(I, 1, N)) { +sent(parcel, I) }.
+!await(I) <- .wait(ready(I)).
