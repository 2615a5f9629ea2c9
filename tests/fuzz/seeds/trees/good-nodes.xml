<root BTCPP_format="4" main_tree_to_execute="main">
<BehaviorTree ID="main">
<Perceive angle="180" visible="{seen}" distance="{far}" last_seen="{spot}" interval="0.1" deviation="0.05">
<ReactiveFallback>
<When key="{activity}" value="hit" aborts="self"><ReactToHit attacker="{who}"/></When>
<Parallel success_count="1" failure_count="2">
<Timeout msec="300"><SubTree ID="chase" prey="{target}" radius="2"/></Timeout>
<Repeat num_cycles="3"><Inverter><RetryUntilSuccessful num_attempts="2"><AlwaysFailure/></RetryUntilSuccessful></Inverter></Repeat>
<KeepRunningUntilFailure><ReactiveSequence><AlwaysSuccess/><Sleep msec="50"/></ReactiveSequence></KeepRunningUntilFailure>
</Parallel>
<ForceFailure><Patrol radius="5"/></ForceFailure>
</ReactiveFallback>
</Perceive>
</BehaviorTree>
<BehaviorTree ID="chase">
<Sequence><Set key="{@activity}" value="approach"/><SetSpeed gait="sprint"/><MoveTo target="{prey}" radius="{radius}" spread="true"/>
<Equip weapon="sword"/><Attack target="{prey}" swings="2"/><MoveTo place="8;0;5"/></Sequence>
</BehaviorTree>
</root>
