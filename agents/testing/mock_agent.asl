// Stands for Jason's agent of this name, which keeps its owner told whether it is idle.

+jag_sleeping : mock_owner(Owner) <- !report_idleness(Owner, tell).
+jag_awaking : mock_owner(Owner) <- !report_idleness(Owner, untell).

+!report_idleness(Owner, Performative)
   <- .my_name(Me);
      .send(Owner, Performative, sleeping(Me)).
