{ include("conatus/conversation.asl") }
{ include("../remote.asl") }
