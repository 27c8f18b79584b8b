Require Export Proofs.Cuts Laws.Pruning.

(** Lists that a loop changes *)

#[export] Instance last_gives {A} (l : list A) x : Gives True (Py.last (Py.append l x)) x.
Proof. intro. unfold Py.last, Py.append. now rewrite rev_unit. Qed.

#[export] Instance item_gives (l : list R) i : Gives (i < length l)%nat (Py.item l (INR i)) l.[i].
Proof. intro. now apply item_at. Qed.

#[export] Instance tabulated_item_gives {A} (f : nat -> A) n i :
  Gives (i < n)%nat (Py.item (map f (seq 0 n)) (INR i)) (f i) | 0.
Proof. intro. rewrite (item_at _ _ (f O)), nth_tabulated; now rewrite ?map_length, ?seq_length. Qed.

#[export] Instance set_item_gives {A} (f : nat -> A) n i x :
  Gives (i < n)%nat (Py.set_item (map f (seq 0 n)) (INR i) x)
    (map (fun j => if (j =? i)%nat then x else f j) (seq 0 n)).
Proof.
  intro I. unfold Py.set_item. rewrite natural_INR. cbn [bind].
  rewrite map_length, seq_length, (proj2 (Nat.ltb_lt _ _) I). f_equal.
  revert f i I. induction n; intros f [|i] I; try lia; cbn [seq map]; rewrite <- seq_shift, !map_map; [easy|].
  cbn [Nat.eqb]. now rewrite <- (IHn (fun j => f (S j))) by lia.
Qed.

Lemma is_in_snoc u l i : Py.is_in (INR u) (l ++ [INR i]) = Py.is_in (INR u) l || (u =? i)%nat.
Proof. unfold Py.is_in. rewrite existsb_app. cbn [existsb]. now rewrite INR_equal, orb_false_r. Qed.

Lemma pruned_snoc steps node before after pruned :
  pruned_nodes (Py.append steps (make_CostStep node before after pruned))
  = if pruned then pruned_nodes steps ++ [node] else pruned_nodes steps.
Proof.
  unfold pruned_nodes, Py.append. rewrite filter_app, map_app. destruct pruned; [easy|apply app_nil_r].
Qed.

Ltac compare_naturals :=
  repeat match goal with |- context [(?a <=? ?b)%nat] => destruct (Nat.leb_spec a b) end.

Lemma forallb_same {A} (f g : A -> bool) l : (every x ∈ l, f x = g x) -> forallb f l = forallb g l.
Proof. induction l; intro E; [easy|]. cbn. rewrite E, IHl; auto with datatypes. Qed.

(** A loop over the inner nodes, from the last to the first, with an invariant for each node still to come. *)
Lemma counting_down {State} (invariant : nat -> State -> Prop) (inner : nat -> bool) body n state :
  invariant n state ->
  (forall i s, (i < n)%nat -> inner i = false -> invariant (S i) s -> invariant i s) ->
  (forall i s, (i < n)%nat -> inner i = true -> invariant (S i) s ->
  let! next := body (INR i) s in invariant i next) ->
  let! last := Py.loop (map INR (filter inner (rev (seq 0 n)))) state body in invariant O last.
Proof.
  revert state. induction n; intros state Start Skip Round; [now exists state|].
  rewrite seq_S, rev_unit. cbn [plus filter]. destruct (inner n) eqn:E; [|apply IHn; auto].
  destruct (Round n state) as (next & Next & ?); auto. cbn [map Py.loop]. rewrite Next. apply IHn; auto.
Qed.

Lemma then_return {A B} (call : result A) (answer : A -> result B) (P : A -> Prop) (Q : B -> Prop) :
  (let! a := call in P a) -> (forall a, P a -> let! b := answer a in Q b) ->
  let! b := bind call answer in Q b.
Proof. intros (a & -> & ?) Next. now apply Next. Qed.

Section AnyTree.
  Context (widths : list nat) (errors : Errors) (leaf_cost : R) (Can : can_prune widths errors leaf_cost).
  Let n := length widths.
  Let N := Errors_n_rows errors.
  Let J := cost_after widths errors leaf_cost.
  Notation below := (children widths).
  Notation wrong node := (Errors_as_leaf errors).[node].
  Notation stranded node := (Errors_stranded errors).[node].

  (** The shape of a tree in level order *)

  Lemma first_child_S i : first_child widths (S i) = (first_child widths i + nth i widths 0)%nat.
  Proof.
    unfold first_child. generalize widths as l. induction i; intros [|w l]; try (cbn; lia).
    specialize (IHi l). rewrite !firstn_cons. cbn [list_sum fold_right nth]. unfold list_sum in IHi. lia.
  Qed.

  Lemma before_first_child i : (i < n)%nat -> (i < first_child widths i)%nat.
  Proof. intro. now apply Can, in_indices. Qed.

  Lemma child_bounds i c : (i < n)%nat -> In c (below i) -> (i < c < n)%nat.
  Proof.
    intros I C%in_seq. pose proof (before_first_child i I). rewrite <- first_child_S in C.
    assert (M : forall m, (S i <= m -> first_child widths (S i) <= first_child widths m)%nat).
    { induction 1; [easy|]. rewrite (first_child_S m). lia. }
    specialize (M n I). destruct Can as ([E _] & _). fold n in E. lia.
  Qed.

  Lemma has_root : (0 < n)%nat.
  Proof. destruct Can as ([E _] & _). unfold first_child in E. lia. Qed.

  Lemma from_the_leaves (P : nat -> Prop) :
    (forall i, (i < n)%nat -> (every c ∈ below i, P c) -> P i) -> forall i, (i < n)%nat -> P i.
  Proof.
    intro Step. enough (forall depth i, (n - depth <= i < n)%nat -> P i) by (intros; apply (H n); lia).
    induction depth; intros i I; [lia|]. apply Step; [easy|].
    intros c ?%child_bounds; [apply IHdepth; lia|easy].
  Qed.

  Section Sums.
    Context (a b : nat -> R).
    Definition sum_from cut := summed n widths cut a b.

    Lemma deep_enough cut : forall i, (i < n)%nat -> forall d e, (n - i <= d)%nat -> (n - i <= e)%nat ->
      summed d widths cut a b i = summed e widths cut a b i.
    Proof.
      refine (from_the_leaves _ _). intros i I IH [|d] [|e] ? ?; try lia. cbn [summed].
      destruct ends_at; [easy|]. f_equal.
      apply sum_ext. intros c C. pose proof (child_bounds i c I C). apply IH; auto; lia.
    Qed.

    Lemma sum_from_is cut i : (i < n)%nat ->
      sum_from cut i = if ends_at widths cut i then a i else b i + Σ c ∈ below i, sum_from cut c.
    Proof. intro I. unfold sum_from at 1. now rewrite (deep_enough cut i I n (S n)) by lia. Qed.

    Lemma ends_later cut i u : u <> i -> ends_at widths (cut ++ [INR i]) u = ends_at widths cut u.
    Proof. intros E%Nat.eqb_neq. unfold ends_at. now rewrite is_in_snoc, E, orb_false_r. Qed.

    Lemma ends_here cut i : ends_at widths (cut ++ [INR i]) i = true.
    Proof. unfold ends_at. now rewrite is_in_snoc, Nat.eqb_refl, !orb_true_r. Qed.

    Lemma sum_later cut i :
      forall u, (u < n)%nat -> (i < u)%nat -> sum_from (cut ++ [INR i]) u = sum_from cut u.
    Proof.
      refine (from_the_leaves _ _). intros u U IH ?. rewrite !(sum_from_is _ u), ends_later by lia.
      destruct ends_at; [easy|].
      f_equal. apply sum_ext. intros c C. pose proof (child_bounds u c U C). apply IH; auto; lia.
    Qed.

    Definition is_uncut_before i cut := forall u, (u < i)%nat -> Py.is_in (INR u) cut = false.

    (** The whole tree is the nodes before i, and the subtrees that hang from them. *)
    Lemma sum_in_two cut i : (i <= n)%nat -> is_uncut_before i cut ->
      sum_from cut 0 = (Σ u ∈ seq 0 i, (if is_leaf widths u then a u else b u))
                       + Σ c ∈ seq i (first_child widths i - i), sum_from cut c.
    Proof.
      induction i as [|i IH]; intros I Uncut;
        [cbn [first_child firstn list_sum fold_right Nat.sub seq]; expand; lra|].
      pose proof (before_first_child i I). rewrite IH by (try intros u ?; try apply Uncut; lia).
      rewrite seq_S, first_child_S, map_app, total_app.
      replace (first_child widths i - i)%nat with (S (first_child widths i - S i)) by lia.
      replace (_ + _ - S i)%nat with (first_child widths i - S i + nth i widths 0)%nat by lia.
      rewrite seq_app, map_app, total_app. replace (S i + _)%nat with (first_child widths i) by lia.
      cbn [seq plus]. expand. rewrite (sum_from_is cut i I). unfold ends_at, children.
      rewrite Uncut, orb_false_r by lia.
      destruct (is_leaf widths i) eqn:E; [apply Nat.eqb_eq in E; rewrite E; cbn [seq]; expand|];
        change (fun c => sum_from cut c) with (sum_from cut); lra.
    Qed.

    Lemma sum_replaced cut i : (i < n)%nat -> is_uncut_before i cut ->
      sum_from (cut ++ [INR i]) 0 = sum_from cut 0 - sum_from cut i + a i.
    Proof.
      intros I Uncut. pose proof (before_first_child i I). rewrite !(sum_in_two _ i); auto with arith.
      - replace (first_child widths i - i)%nat with (S (first_child widths i - S i)) by lia. cbn [seq].
        expand.
        rewrite (sum_from_is (_ ++ _) i I), ends_here, (sum_ext (seq (S i) _) _ (fun c => sum_from cut c));
          [lra|].
        intros c ?%in_seq. apply sum_later; [|lia].
        assert (M : forall m, (i <= m -> first_child widths i <= first_child widths m)%nat).
        { induction 1; [easy|]. rewrite (first_child_S m). lia. }
        specialize (M n). destruct Can as ([E _] & _). fold n in E. lia.
      - intros u ?. rewrite is_in_snoc, Uncut by easy. apply Nat.eqb_neq. lia.
    Qed.

    Lemma sum_uncut :
      sum_from [] 0 = (Σ u ∈ filter (fun u => negb (is_leaf widths u)) (rev (seq 0 n)), b u)
        + Σ u ∈ filter (is_leaf widths) (seq 0 n), a u.
    Proof.
      rewrite (sum_in_two [] n) by easy. destruct Can as ([E _] & _). fold n in E. rewrite E, Nat.sub_diag.
      cbn [seq]. expand.
      induction (seq 0 n) as [|u l IH]; [cbn; lra|]. cbn [rev]. rewrite filter_app, map_app, total_app.
      cbn [filter]. expand.
      destruct is_leaf; cbn [negb]; expand; lra.
    Qed.
  End Sums.

  (** The shares of J: of a subtree as pruned, of a node as a leaf, and of a node that keeps its branches *)

  Notation errors_from := (sum_from (fun u => wrong u) (fun u => stranded u)).
  Notation leaves_from := (sum_from (fun _ => 1) (fun _ => 0)).
  Definition part e leaves := make_Cost e N leaves leaf_cost.
  Definition share cut u := part (errors_from cut u) (leaves_from cut u).
  Definition as_leaf u := part (wrong u) 1.
  Definition as_inner cut u :=
    part (stranded u + Σ c ∈ below u, errors_from cut c) (Σ c ∈ below u, leaves_from cut c).
  Definition value c := Cost_errors c / Cost_n_rows c + Cost_leaf_cost c * Cost_leaves c.
  Definition is_cost c :=
    0 <= Cost_errors c /\ 0 < Cost_n_rows c /\ 0 <= Cost_leaf_cost c /\ exists k, Cost_leaves c = INR (S k).

  Lemma share_is cut u :
    (u < n)%nat -> share cut u = if ends_at widths cut u then as_leaf u else as_inner cut u.
  Proof.
    intro. unfold share. rewrite !(sum_from_is _ _ cut u) by easy. destruct ends_at; [easy|].
    now rewrite Rplus_0_l.
  Qed.

  Lemma share_later cut i u : (i < u < n)%nat -> share (cut ++ [INR i]) u = share cut u.
  Proof. intro. unfold share. now rewrite !sum_later. Qed.

  Lemma inner_later cut i u : (i <= u < n)%nat -> as_inner (cut ++ [INR i]) u = as_inner cut u.
  Proof.
    intro. unfold as_inner.
    f_equal; [f_equal|]; apply sum_ext; intros c ?%child_bounds; try apply sum_later; lia.
  Qed.

  Lemma leaf_is_cost u : is_cost (as_leaf u).
  Proof. destruct Can as (_ & ? & ? & _ & ? & _). repeat split; cbn; auto with facts. now exists O. Qed.

  Lemma share_is_cost cut : forall u, (u < n)%nat -> is_cost (share cut u).
  Proof.
    apply from_the_leaves. intros u U IH. rewrite share_is by easy.
    destruct ends_at eqn:E; [apply leaf_is_cost|].
    destruct Can as (_ & ? & ? & _ & _ & _ & ?).
    repeat split; auto; cbn [as_inner part Cost_errors Cost_leaves].
    - apply Rplus_le_le_0_compat; [auto with facts|]. apply sum_non_negative. intros c C. apply (IH c C).
    - assert (Some : below u <> [])
        by (apply orb_false_iff, proj1, Nat.eqb_neq in E; unfold children; now destruct nth).
      clear E. induction (below u) as [|c l IHl]; [easy|]. expand.
      destruct (IH c) as (_ & _ & _ & k & K); [now left|].
      cbn [share part Cost_leaves] in K. rewrite K. destruct l; [exists k; expand; lra|].
      destruct IHl as [m ->]; auto with datatypes. exists (k + S m)%nat. now rewrite <- plus_INR.
  Qed.

  (** What each method gives *)

  #[local] Instance value_gives c : Gives (is_cost c) (Cost_value c) (value c).
  Proof. intros (? & ? & ? & k & E). unfold Cost_value, value. rewrite E. returns. apply one_le_INR. lia. Qed.

  #[local] Instance j_of_gives c : Gives (is_cost c) (j_of c) (value c).
  Proof. intro. unfold j_of. now returns. Qed.

  #[local] Instance of_part_gives c e leaves :
    Gives True (Cost_of_part c e leaves) (make_Cost e (Cost_n_rows c) leaves (Cost_leaf_cost c)).
  Proof. characterise Cost_of_part. Qed.

  #[local] Instance replaced_gives c old new :
    Gives True (Cost_replaced c old new)
      (make_Cost (Cost_errors c - Cost_errors old + Cost_errors new) (Cost_n_rows c)
         (Cost_leaves c - Cost_leaves old + Cost_leaves new) (Cost_leaf_cost c)).
  Proof. characterise Cost_replaced; algebra. Qed.

  #[local] Instance joined_gives c own parts :
    Gives True (joined c own parts)
      (make_Cost (own + Σ p ∈ parts, Cost_errors p) (Cost_n_rows c) (Σ p ∈ parts, Cost_leaves p)
        (Cost_leaf_cost c)).
  Proof. characterise joined. Qed.

  Lemma lengths : length (Errors_as_leaf errors) = n /\ length (Errors_stranded errors) = n.
  Proof. split; apply Can. Qed.

  Ltac steps :=
    repeat (cbv beta zeta; cbn [fst snd Tree_bottom_up Tree_children Tree_leaves tree_of]; fold n;
            try match goal with |- context [Py.for_each (map INR ?l) _] => rewrite (for_each_map INR l) end;
            lazymatch goal with |- bind _ _ = _ => eapply bind_ok; [run|] end).

  #[local] Instance of_tree_gives : Gives True (Errors_of_tree errors (tree_of widths)) (errors_from [] 0).
  Proof.
    intro. destruct lengths as [A B]. unfold Errors_of_tree. steps; rewrite ?A, ?B.
    1-2: apply in_indices; first [assumption|now apply in_rev].
    now rewrite sum_uncut.
  Qed.

  #[local] Instance of_gives : Gives True (Cost_of (tree_of widths) errors leaf_cost) (share [] 0).
  Proof.
    characterise Cost_of. unfold share, part, Py.len. f_equal. rewrite sum_uncut, !sum_const. cbn.
    rewrite map_length. fold n. lra.
  Qed.

  (** What both rules keep true *)

  Definition on_track (pays : R -> R -> Prop) i cost steps :=
    is_uncut_before i (pruned_nodes steps) /\ cost = share (pruned_nodes steps) 0 /\
    steps_follow pays J steps /\ J (pruned_nodes steps) <= J [].

  Lemma on_track_at_first pays : on_track pays n (share [] 0) [].
  Proof. split; [easy|]. split; [easy|]. split; [now intros []|now right]. Qed.

  Lemma on_track_past pays i cost steps : on_track pays (S i) cost steps -> on_track pays i cost steps.
  Proof. intros [Uncut ?]. split; [|easy]. intros u ?. apply Uncut. lia. Qed.

  Lemma kept cut i :
    (i < n)%nat -> is_leaf widths i = false -> is_uncut_before (S i) cut -> share cut i = as_inner cut i.
  Proof. intros I Inner Uncut. rewrite share_is by easy. unfold ends_at. now rewrite Inner, Uncut by lia. Qed.

  Lemma replaced_is cut i : (i < n)%nat -> is_leaf widths i = false -> is_uncut_before (S i) cut ->
    share (cut ++ [INR i]) 0
    = part (errors_from cut 0 - Cost_errors (as_inner cut i) + wrong i)
      (leaves_from cut 0 - Cost_leaves (as_inner cut i) + 1).
  Proof.
    intros I Inner Uncut. rewrite <- kept by easy. unfold share.
    rewrite !sum_replaced; auto; intros u ?; apply Uncut; lia.
  Qed.

  Lemma on_track_after (pays : R -> R -> Prop) i steps (pruned : bool) :
    let cut := pruned_nodes steps in
    (i < n)%nat -> (forall a b, pays a b -> a <= b) ->
    (pruned = true <-> pays (J (cut ++ [INR i])) (J cut)) ->
    on_track pays (S i) (share cut 0) steps ->
    on_track pays i (if pruned then share (cut ++ [INR i]) 0 else share cut 0)
      (Py.append steps (make_CostStep (INR i) (share cut 0) (share (cut ++ [INR i]) 0) pruned)).
  Proof.
    intros cut I Falls Pays (Uncut & _ & Follow & Lower). unfold on_track. rewrite pruned_snoc.
    fold cut in Uncut, Lower |- *.
    split; [|split; [now destruct pruned|split]].
    - intros u ?. destruct pruned; rewrite ?is_in_snoc, Uncut by lia; [apply Nat.eqb_neq; lia|easy].
    - intros earlier step later. destruct later as [|last later _] using rev_ind.
      + intros [<- <-]%app_inj_tail. cbn [CostStep_before CostStep_after CostStep_node CostStep_pruned].
        split; [|split; [|easy]]; apply value_gives, share_is_cost, has_root.
      + rewrite app_comm_cons, app_assoc. intros [E _]%app_inj_tail. now apply Follow in E.
    - destruct pruned; [|easy]. specialize (Falls _ _ (proj1 Pays eq_refl)). lra.
  Qed.

  (** The optimal rule *)

  Definition is_settled_from i cut :=
    forall u, (i <= u < n)%nat -> is_leaf widths u = false ->
    Py.is_in (INR u) cut = Py.le (value (as_leaf u)) (value (as_inner cut u)).

  Definition optimal_invariant i (state : list Cost * Cost * list CostStep) :=
    let cut := pruned_nodes (snd state) in
    on_track Rle i (snd (fst state)) (snd state) /\ is_settled_from i cut /\
    fst (fst state) = map (fun u => if (i <=? u)%nat then share cut u else as_leaf u) (seq 0 n).

  Lemma optimal_steps_gives :
    let! steps := optimal_steps (tree_of widths) errors leaf_cost j_of in
    steps_follow Rle J steps /\ J (pruned_nodes steps) <= J [] /\ is_settled_from 0 (pruned_nodes steps).
  Proof.
    destruct lengths as [A B]. unfold optimal_steps. rewrite (of_gives I). cbn [bind fst snd].
    erewrite for_each_ok by (intros; run). cbn [bind Tree_bottom_up tree_of]. fold n.
    apply (then_return _ _ (optimal_invariant 0)); [apply counting_down|].
    - split; [apply on_track_at_first|]. split; [intros u ?; lia|]. cbn [fst]. rewrite map_by_index, A.
      apply map_ext_in. intros u ?%in_seq. now rewrite (proj2 (Nat.leb_gt _ _)) by lia.
    - intros i state I Leaf%negb_false_iff (Track & Settled & Best). split; [now apply on_track_past|]. split.
      + intros u ? ?. apply Settled; [|easy]. assert (u <> i) by congruence. lia.
      + rewrite Best. apply map_ext. intro u.
        destruct (Nat.leb_spec (S i) u), (Nat.leb_spec i u); try easy; try lia.
        replace u with i by lia. rewrite share_is by easy. unfold ends_at. now rewrite Leaf.
    - intros i [[best cost] done] I Inner%negb_true_iff (Track & Settled & Best). cbn [fst snd] in *.
      pose proof Track as (Uncut & -> & _). set (cut := pruned_nodes done) in *.
      set (pays := Py.le (value (as_leaf i)) (value (as_inner cut i))).
      set (step := make_CostStep (INR i) (share cut 0) (share (cut ++ [INR i]) 0) pays).
      exists (if pays then best else map (fun u => if (u =? i)%nat then
        as_inner cut i else if (S i <=? u)%nat then share cut u else as_leaf u) (seq 0 n),
              if pays then share (cut ++ [INR i]) 0 else share cut 0, Py.append done step). split.
      + subst best. do 3 (eapply bind_ok; [cbn [Tree_children tree_of]; run; lia|]). rewrite for_each_map.
        eapply bind_ok; [run; now apply (child_bounds i)|]. rewrite (proj2 (Nat.leb_gt _ _)) by lia.
        rewrite (map_ext_in _ (share cut) (below i))
          by (intros c ?%child_bounds; [now rewrite (proj2 (Nat.leb_le _ _))|easy]).
        apply (bind_ok _ _ (as_inner cut i)); [returns; now rewrite !map_map|].
        apply (bind_ok _ _ (share (cut ++ [INR i]) 0)); [returns; now rewrite replaced_is|].
        returns; [apply leaf_is_cost|rewrite <- kept by easy; now apply share_is_cost|].
        cbn [CostStep_pruned CostStep_after]. fold pays. fold step. now destruct pays.
      + unfold optimal_invariant. cbn [fst snd]. split; [|unfold step; rewrite pruned_snoc; fold cut; split].
        * apply on_track_after; auto. unfold pays. rewrite le_true. fold cut.
          change (J ?c) with (value (share c 0)). rewrite replaced_is by easy. unfold value. cbn. lra.
        * intros u U InnerU. destruct (Nat.eq_dec u i) as [->|].
          -- destruct pays eqn:E; rewrite ?inner_later, ?is_in_snoc, ?Nat.eqb_refl, Uncut by lia;
               now symmetry.
          -- destruct pays; rewrite ?inner_later, ?is_in_snoc, ?(proj2 (Nat.eqb_neq u i)), ?orb_false_r
               by lia; apply Settled; auto; lia.
        * subst best. destruct pays; apply map_ext_in; intros u ?%in_seq;
            destruct (Nat.eqb_spec u i) as [->|]; compare_naturals; try easy; try lia.
          -- now rewrite share_is, ends_here.
          -- now rewrite share_later by lia.
          -- now rewrite kept.
    - intros state ((_ & _ & ? & ?) & ? & _). now exists (snd state).
  Qed.

  Lemma value_inner cut u : value (as_inner cut u) = stranded u / N + Σ c ∈ below u, value (share cut c).
  Proof.
    unfold value. cbn [as_inner share part Cost_errors Cost_leaves Cost_n_rows Cost_leaf_cost].
    rewrite sum_add, sum_over, times_sum, Rdiv_plus_distr. apply Rplus_assoc.
  Qed.

  Lemma settled_is_least cut other : is_settled_from 0 cut -> forall u, (u < n)%nat ->
    value (share cut u) <= value (share other u) /\
    (value (share cut u) = value (share other u) -> Cost_leaves (share cut u) <= Cost_leaves (share other u)).
  Proof.
    intro Settled. apply from_the_leaves. intros u U IH.
    assert (One : 1 <= Cost_leaves (share other u)).
    { destruct (share_is_cost other u U) as (_ & _ & _ & k & ->). apply one_le_INR. lia. }
    assert (Inner : value (as_inner cut u) <= value (as_inner other u)).
    { rewrite !value_inner. apply Rplus_le_compat_l, sum_le. intros. now apply IH. }
    assert (Fewer : value (as_inner cut u) = value (as_inner other u) ->
    Cost_leaves (as_inner cut u) <= Cost_leaves (as_inner other u)).
    { rewrite !value_inner. intro.
      assert (Z : Σ c ∈ below u, (value (share other c) - value (share cut c)) = 0) by (rewrite sum_sub; lra).
      rewrite sum_zero_iff in Z by (intros c [? _]%IH; lra). apply sum_le. intros c C. apply (IH c C).
      specialize (Z c C). lra. }
    revert One. rewrite !(share_is _ u) by easy. unfold ends_at.
    destruct (is_leaf widths u) eqn:Leaf; cbn [orb]; [lra|].
    rewrite Settled by (auto; lia). change (Cost_leaves (as_leaf u)) with 1 in *.
    destruct (Py.is_in _ other); cases; change (Cost_leaves (as_leaf u)) with 1; lra.
  Qed.

  (** The lecture's rule *)

  Definition lecture_invariant i (state : Cost * Py.set * list CostStep) :=
    let cut := pruned_nodes (snd state) in
    on_track Rlt i (fst (fst state)) (snd state) /\
    (forall u, (u < n)%nat -> Py.is_in (INR u) (Py.members (snd (fst state))) = ends_at widths cut u) /\
    forall u, (u < n)%nat -> is_leaf widths u = false ->
      Py.is_in (INR u) (map CostStep_node (snd state))
        = (i <=? u)%nat && forallb (ends_at widths cut) (below u).

  Lemma lecture_steps_gives :
    let! steps := lecture_steps (tree_of widths) errors leaf_cost j_of in
    steps_follow Rlt J steps /\ J (pruned_nodes steps) <= J [] /\
    every u ∈ seq 0 n, is_leaf widths u = false ->
      Py.is_in (INR u) (map CostStep_node steps) = forallb (ends_at widths (pruned_nodes steps)) (below u).
  Proof.
    destruct lengths as [A B]. unfold lecture_steps. rewrite (of_gives I).
    cbn [bind fst snd Tree_bottom_up tree_of]. fold n.
    assert (Step : forall i u, u <> i -> (i <=? u)%nat = (S i <=? u)%nat)
      by (intros; apply eq_true_iff_eq; rewrite !Nat.leb_le; lia).
    apply (then_return _ _ (lecture_invariant 0)); [apply counting_down|].
    - split; [apply on_track_at_first|]. split; intros u U; [|now rewrite (proj2 (Nat.leb_gt _ _))].
      unfold ends_at. cbn. fold n. rewrite orb_false_r. apply eq_true_iff_eq. unfold Py.is_in.
      rewrite existsb_exists. split.
      + intros (? & (v & <- & [_ ?]%filter_In)%in_map_iff & ->%equal_true%INR_eq). easy.
      + exists (INR u). split; [|now apply equal_true]. apply in_map, filter_In. rewrite in_seq.
        split; [lia|easy].
    - intros i state I Leaf%negb_false_iff (Track & Leaves & Tried). split; [now apply on_track_past|].
      split; [easy|].
      intros u ? ?. rewrite Step by congruence. now apply Tried.
    - intros i [[cost leaves] done] I Inner%negb_true_iff (Track & Leaves & Tried). cbn [fst snd] in *.
      pose proof Track as (Uncut & -> & _). set (cut := pruned_nodes done) in *. cbn [Tree_children tree_of].
      rewrite (tabulated_item_gives _ _ _ I). cbn [bind].
      replace (Py.truth (Py.issuperset _ _)) with (forallb (ends_at widths cut) (below i)).
      2: { unfold Py.issuperset. pose proof (child_bounds i) as C. induction (below i) as [|c l IH]; [easy|].
           cbn [map forallb].
           rewrite IH, Leaves; auto with datatypes. apply C; auto with datatypes. }
      destruct (forallb _ _) eqn:Bottom.
      2: { calls. split; [now apply on_track_past|]. split; [easy|]. cbn [snd]. fold cut. intros u ? ?.
           rewrite Tried by easy.
           destruct (Nat.eq_dec u i) as [->|]; [now rewrite Bottom, !andb_false_r|now rewrite (Step i)]. }
      set (pays := Py.lt (J (cut ++ [INR i])) (J cut)).
      set (step := make_CostStep (INR i) (share cut 0) (share (cut ++ [INR i]) 0) pays).
      exists (if pays then share (cut ++ [INR i]) 0 else share cut 0, if pays then
        Py.add leaves (INR i) else leaves, Py.append done step). split.
      + rewrite for_each_map. eapply bind_ok; [run; rewrite A; now apply (child_bounds i)|].
        rewrite (map_ext_in _ (share cut) (below i)).
        2: { intros c C. rewrite (share_is cut c) by now apply (child_bounds i).
             rewrite forallb_forall in Bottom. now rewrite Bottom. }
        do 3 (eapply bind_ok; [run; lia|]).
        apply (bind_ok _ _ (as_inner cut i)); [returns; now rewrite !map_map|].
        apply (bind_ok _ _ (share (cut ++ [INR i]) 0)); [returns; now rewrite replaced_is|].
        returns; try apply share_is_cost, has_root. cbn [CostStep_pruned].
        change (Py.lt (value _) (value _)) with pays. fold step. now destruct pays.
      + unfold lecture_invariant. cbn [fst snd].
        split; [apply on_track_after; auto using Rlt_le; apply lt_true|].
        unfold step. rewrite pruned_snoc. fold cut. split; intros u U.
        * destruct pays; [|now apply Leaves]. unfold ends_at. rewrite is_in_snoc, orb_assoc.
          fold (ends_at widths cut u).
          rewrite <- Leaves, <- INR_equal by easy. apply orb_comm.
        * intro. unfold Py.append. rewrite map_app. cbn [map CostStep_node].
          rewrite is_in_snoc, Tried by easy.
          destruct (Nat.leb_spec i u);
            [|now rewrite (proj2 (Nat.leb_gt _ _)), (proj2 (Nat.eqb_neq _ _)) by lia].
          rewrite (forallb_same (ends_at widths (if pays then _ else _)) (ends_at widths cut))
            by (intros c ?%child_bounds; [destruct pays; [apply ends_later; lia|easy]|easy]).
          destruct (Nat.eqb_spec u i) as [->|]; [now rewrite Bottom, orb_true_r|].
          now rewrite (proj2 (Nat.leb_le _ _)), orb_false_r by lia.
    - intros state ((_ & _ & ? & ?) & _ & Tried). exists (snd state). do 3 (split; [easy|]).
      intros u ?%in_seq. apply Tried. lia.
  Qed.
End AnyTree.

(** The laws *)

Lemma tree_example : exists widths errors leaf_cost, can_prune widths errors leaf_cost.
Proof.
  exists [2; 0; 2; 0; 0]%nat, (make_Errors [5; 0; 2; 0; 1] [0; 0; 1; 0; 0] 14), (1/10).
  unfold can_prune, is_tree, first_child. example.
Qed.

Theorem optimal_pruning_never_raises_the_cost_holds : optimal_pruning_never_raises_the_cost.
Proof.
  split; [apply tree_example|]. intros widths errors cost (steps & ? & ? & ? & _)%optimal_steps_gives.
  now exists steps.
Qed.

Theorem optimal_pruning_finds_the_least_cost_holds : optimal_pruning_finds_the_least_cost.
Proof.
  split; [apply tree_example|]. intros widths errors cost Can.
  destruct (optimal_steps_gives _ _ _ Can) as (steps & ? & _ & _ & Settled).
  exists steps. split; [easy|]. intros J other.
  exact (settled_is_least _ _ _ Can _ other Settled O (has_root _ _ _ Can)).
Qed.

Theorem the_lectures_pruning_never_raises_the_cost_holds : the_lectures_pruning_never_raises_the_cost.
Proof. split; [apply tree_example|]. exact lecture_steps_gives. Qed.
