// Runs tenders through a module, in namespaces that are held in variables. Every message is annotated.
size(4000).     // tenders
lane(0, steel).
lane(1, glass).
lane(2, timber).
{include("tender.asl", steel)}
{include("tender.asl", glass)}
{include("tender.asl", timber)}
!start.
+!start : size(Count)
   <- .findall(Name, .range(I, 1, 6) & .concat(supplier, I, Text) & .term2string(Name, Text), Names);
      +suppliers(Names);
      !buy(Count, 1).
+!buy(0, Hash) <- .print("checksum ", Hash); .stopMAS.
+!buy(Left, Hash) : lane(Hash mod 3, Lane) & suppliers(Names)
   <- !Lane::tender(Left, crates(Hash mod 17), Names, Price);
      ?Lane::spent(Total);
      !buy(Left - 1, (Hash * 31 + Price + Total) mod 1000003).
