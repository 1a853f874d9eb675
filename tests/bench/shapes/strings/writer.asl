// Builds, searches, rewrites and parses short strings.
size(150000).   // labels
!start.
+!start : size(Count) <- !label(Count, 1).
+!label(0, Hash) <- .print("checksum ", Hash); .stopMAS.
+!label(Left, Hash)
   <- .concat("item-", Left, "-of-", Hash, Text);
      .replace(Text, "-", "_", Name);
      .upper_case(Name, Loud);
      .substring("OF", Loud, Where);
      .term2string(Atom, Name);
      .term2string(box(Atom, Where), Written);
      !label(Left - 1, (Hash * 31 + Where + .length(Written)) mod 1000003).
