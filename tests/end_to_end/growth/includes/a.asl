{include("part$i.asl")}
!goal1.
