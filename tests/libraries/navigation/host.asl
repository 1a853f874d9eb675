{ include("conatus/navigation.asl") }

navigation::pose([3, 0, 180]).
