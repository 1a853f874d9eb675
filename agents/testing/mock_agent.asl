// Stands for Jason's agent of this name, which keeps its owner told whether it is idle.
// Each body is one formula, since a second would count as waking up.

+jag_sleeping : mock_owner(Owner) & .my_name(Mock) <- .send(Owner, tell, sleeping(Mock)).
+jag_awaking : mock_owner(Owner) & .my_name(Mock) <- .send(Owner, untell, sleeping(Mock)).
