!main.
+!main
 <- .replace("baac", "a*", "-", A); .print(A);
    .replace("ab", "a*?", "-", B); .print(B);
    .replace("ab", "(a)(x)?", "$2$10", C); .print(C);
    .replace("ab", "(?<first>a)", "${first}${first}", D); .print(D);
    .replace("abcdefghij", "(a)(b)(c)(d)(e)(f)(g)(h)(i)(j)", "$10$11", E); .print(E).
