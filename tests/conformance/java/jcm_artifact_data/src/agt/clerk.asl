!work.

+!work
    <- .setof(with(N, K), made_with(K)[artifact_name(N)], Made); .print(Made);
       .count(count(1), Equal); .print(Equal, " equal properties");
       classify([1, 300, 2.5, 0.1, a, "s", f(x), true, [1]], Names); .print(Names);
       samples(All); .print(All);
       count_all(some, 1, 2, 3); .wait(heard);
       file(memo, 2); file(bill, 0.5); shred(memo); .wait(not sheet("memo", _));
       .findall(sheet(S, W), sheet(S, W)[fresh], Sheets); .print(Sheets);
       !try(overfill); !try(add(3)); !try(file(1, heavy));
       !try(makeArtifact(inbox, "Tray", [1, 2, 3], _)[wsp(office)]);
       !try(makeArtifact(spare, "Drawer", [], _));
       !try(makeArtifact(spare, "Tray", [1], _));
       add(Now)[artifact_name(outbox), wsp(office)]; .wait(count(Now));
       .setof(c(N, C), count(C)[artifact_name(N)], Counts); .count(jammed, Jams);
       .print(Counts, " and ", Jams, " jams");
       ?focused(office, outbox, Id); wrap(Parcel); unwrap(Parcel, Id, Text); .print(Text);
       .stopMAS.

+counted(Label, Count)[percept_type(Type), workspace(Path, _)]
    <- .print(Label, ": ", Count, ", ", Type, " in ", Path); +heard.

+!try(Action) <- Action.
-!try(_)[env_failure_reason(wrong_op_arguments(_, Operation))] <- .print("no fit for ", Operation).
-!try(_)[error(Error), env_failure_reason(Reason)] <- .print(Error, ": ", Reason).

{ include("$jacamo/templates/common-cartago.asl") }
