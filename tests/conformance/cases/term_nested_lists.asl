!main.
+!main
 <- .add_annot([a, [1, b, [c]], 3], fresh, Annotated); .print(Annotated);
    .add_nested_source([[a[source(ann)]], []], cy, Sourced); .print(Sourced).
