{ include("conatus/social.asl") }
{ include("../remote.asl") }

social::utility(Kind, _, Utility) :- default::worth(Kind, Utility).
