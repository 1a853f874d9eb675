// Comes in late, and walks up to a friend in the style of some synthetic recordings.
{ include("conatus/navigation.asl") }
{ include("manners.asl") }

feels(ann, 0.9).
navigation::style("../clones/recordings/synthetic_direct.csv").

!visit.
+!visit
   <- .wait(45000);
      world::enter;
      !navigation::approach(ann);
      .print("has walked up to ann");
      !talk(ann);
      world::go([0, 4]);
      world::leave.

// The friend has turned toward the door.
navigation::target_pose(Friend, [X, Y, 180]) :- world::at(Friend, X, Y).
navigation::own_pose(Point) :- .my_name(Me) & world.position(Me, Point).
navigation::obstacle(Point, 0.5) :- world.instance(table, Table) & world.position(Table, Point).
// Those who are standing step aside for it.
navigation::person(Name, [X, Y]) :- world::seated(Name, _) & world::at(Name, X, Y).
+!navigation::step(_, [X, Y, _], Seconds) <- world::go([X, Y]) |&| .wait(Seconds * 1000).
