(** When a result over the rationals agrees with what a vector expects. *)

Require Import OverRationals.

Inductive expected :=
  Exactly (q : Q) | Near (q : Q) | Boolean (b : bool) | Nothing | Several (l : list expected).

Definition is_near (got wanted : Q) :=
  let tolerance := if Qeq_bool wanted 0 then 1e-30%Q else (1e-15 * Qabs wanted)%Q in
  Qle_bool (Qabs (got - wanted)%Q) tolerance.

Class Agrees (A : Type) := agrees : A -> expected -> bool.
#[global] Instance numbers_agree : Agrees Q := fun got e =>
  match e with Exactly q => Qeq_bool got q | Near q => is_near got q | _ => false end.
#[global] Instance booleans_agree : Agrees bool := fun got e =>
  match e with Boolean b => Bool.eqb got b | _ => false end.
#[global] Instance options_agree A `{Agrees A} : Agrees (option A) := fun got e =>
  match got, e with Some x, _ => agrees x e | None, Nothing => true | _, _ => false end.
#[global] Instance lists_agree A `{Agrees A} : Agrees (list A) := fun got e =>
  match e with
  | Several l => (length got =? length l)%nat && forallb (fun p => agrees (fst p) (snd p)) (combine got l)
  | _ => false
  end.
#[global] Instance triples_agree A B C `{Agrees A} `{Agrees B} `{Agrees C} : Agrees (A * B * C) :=
  fun '(a, b, c) e =>
  match e with Several [x; y; z] => agrees a x && agrees b y && agrees c z | _ => false end.

Definition gives {A} `{Agrees A} (got : result A) (e : expected) :=
  match got with Ok value => agrees value e | Raise _ => false end.
Definition raises {A} (got : result A) (e : exception) :=
  match got, e with Raise InvalidInput, InvalidInput | Raise Undefined, Undefined => true | _, _ => false end.

(** What runs.py compares of the algorithms, as numbers *)

Definition pruning_run rule widths errors (leaf_cost : Q) :=
  steps <- rule (tree_of widths) errors leaf_cost j_of ;;
  let terms cost := [Cost_errors cost; Cost_n_rows cost; Cost_leaves cost; Cost_leaf_cost cost] in
  let row step := CostStep_node step :: Py.of_bool (CostStep_pruned step) :: terms (CostStep_before step)
    ++ terms (CostStep_after step) in
  let cut := pruned_nodes steps in
  Ok ([errors_after widths errors cut O; leaves_after widths cut O] :: map row steps).

Definition selects tables zero_gain same_error (wanted : string + list nat) :=
  let candidates := map (fun i => make_Candidate i (nth i tables [])) (seq 0 (length tables)) in
  let greedy := make_Greedy (make_Search (fun _ => Ok candidates) gini_gain) zero_gain same_error in
  match Greedy_select greedy (make_Rows false), wanted with
  | Ok (inl got), inl reason => String.eqb got reason
  | Ok (inr got), inr splits => if list_eq_dec Nat.eq_dec got splits then true else false
  | _, _ => false
  end.

Definition decision_run priors (attributes : list (option (list Q))) loss candidates :=
  let factor classes attribute :=
    match attribute with
    | Some likelihoods => own <- Py.for_each classes (Py.item likelihoods) ;; Ok (inr (make_Factor own))
    | None => Ok (inl tt)
    end in
  let naive := make_Naive (fun _ classes => Py.for_each attributes (factor classes)) in
  Model_decide (make_Model priors naive loss) O candidates.
