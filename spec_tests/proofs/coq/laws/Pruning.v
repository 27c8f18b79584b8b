(** Pruning by cost, on any tree. The two loops are the shipped ones, translated; the tree that they walk is
    the model in model/Trees.v. Vocabulary.v says how to read this. *)

Require Export Laws.Vocabulary.

(** Every node but the root is the child of an earlier one. *)
Definition is_tree widths :=
  first_child widths (length widths) = length widths /\
    every node ∈ indices widths, (node < first_child widths node)%nat.

(** The errors may be those on the training rows or on any others, and may be squared errors. *)
Definition can_prune widths errors leaf_cost :=
  is_tree widths /\ 0 <= leaf_cost /\ 0 < Errors_n_rows errors /\
  length (Errors_as_leaf errors) = length widths /\ non_negative (Errors_as_leaf errors) /\
  length (Errors_stranded errors) = length widths /\ non_negative (Errors_stranded errors).

(** J of the tree once the nodes in [cut] are leaves. *)
Definition cost_after widths errors leaf_cost cut :=
  errors_after widths errors cut 0 / Errors_n_rows errors + leaf_cost * leaves_after widths cut 0.

(** Each step records the true J without and with its node cut, and cuts it exactly if [pays] holds of the
    two. *)
Definition steps_follow (pays : R -> R -> Prop) (J : list R -> R) steps :=
  forall earlier step later, steps = earlier ++ step :: later ->
  let before := J (pruned_nodes earlier) in
  let after := J (pruned_nodes earlier ++ [CostStep_node step]) in
  Cost_value (CostStep_before step) = Ok before /\ Cost_value (CostStep_after step) = Ok after /\
  (CostStep_pruned step = true <-> pays after before).

(** Optimal pruning never raises J: it cuts a node exactly if J does not rise. *)
Definition optimal_pruning_never_raises_the_cost :=
  for_all widths errors leaf_cost, given can_prune widths errors leaf_cost then
  let! steps := optimal_steps (tree_of widths) errors leaf_cost j_of in
  let J := cost_after widths errors leaf_cost in steps_follow Rle J steps /\ J (pruned_nodes steps) <= J [].

(** Optimal pruning finds the least J of all the ways to prune a tree, and of several the one with the fewest
    leaves. *)
Definition optimal_pruning_finds_the_least_cost :=
  for_all widths errors leaf_cost, given can_prune widths errors leaf_cost then
  let! steps := optimal_steps (tree_of widths) errors leaf_cost j_of in
  let J := cost_after widths errors leaf_cost in
  forall other, J (pruned_nodes steps) <= J other /\
    (J (pruned_nodes steps) = J other ->
     leaves_after widths (pruned_nodes steps) 0 <= leaves_after widths other 0).

(** The lecture's pruning never raises J: it tries just the nodes whose children end as leaves, and cuts one
    exactly if J falls. *)
Definition the_lectures_pruning_never_raises_the_cost :=
  for_all widths errors leaf_cost, given can_prune widths errors leaf_cost then
  let! steps := lecture_steps (tree_of widths) errors leaf_cost j_of in
  let J := cost_after widths errors leaf_cost in
  steps_follow Rlt J steps /\ J (pruned_nodes steps) <= J [] /\
  every node ∈ indices widths, is_leaf widths node = false ->
    Py.is_in (INR node) (map CostStep_node steps)
      = forallb (ends_at widths (pruned_nodes steps)) (children widths node).
