{ include("conatus/seating.asl") }
{ include("../remote.asl") }
