{ include("conatus/task.asl") }
{ include("../remote.asl") }

+!work <- !task::choose(Task); !perform(Task); !work.

+!perform(attend(Order)) <- !task::attend(Order); !task::delegate(Order).
+!perform(use(Order, Resource)) <- !task::use(Order, Resource).
+!perform(give(_, _)) <- !task::give.

+!task::allocate(Task, Worker) : helper(Worker) & world::present(Worker)
   <- !task::award(Task, Worker).
+!task::on(Event) : Event =.. [Name, _, _] & Name \== idle <- .send(xia, tell, did(Name)).
