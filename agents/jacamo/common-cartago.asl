// What JaCaMo's agents include for artifacts. Joining and focusing at the start need no plans here.

// The agent has joined the workspace of that name.
joined(Name, Id) :- joinedWsp(Id, Name, _).

// The agent observes the artifact of that name, in that workspace.
focused(Workspace, Name[artifact_type(Type)], Id) :- focusing(Id, Name, Type, _, Workspace, _).
