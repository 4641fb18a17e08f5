import numpy as np

KN = dict(
    subset=(0, 0.3),
    stale=(1, 0.95),
    opt=(2, 1.5),
    slack=(3, 0.3),
    rows=(4, 1000),
    pat=(5, 0.3),
    vmin=(6, 3),
    vshare=(7, 0.5),
    vmax=(8, 24),
    new=(9, 0.35),
    drop=(10, 0.1),
    beside=(11, 0.3),
    true=(12, 0.05),
    blind=(13, 0.15),
    seeded=(14, 0.5),
    flip=(15, 0.3),
    dropc=(16, 0.4),
    regrow=(17, 0.8),
    neg=(19, 0),
    stride=(20, 1.0),
    noise=(21, 0.02),
    pm0=(22, 1),
)
T = dict(
    M=12,
    a0=1.5,
    a1=0.0005,
    rc=0.5,
    shr=0.1,
    dc=2.0,
    ta0=0.3,
    ta1=0.0002,
    tshr=0.02,
    tdc=0.2,
    bins=64,
    mix=0.5,
    cull=0,
    syn=2500,
    real=0.4,
    own=0.6,
    nn=20,
    ps=0.5,
    pilot=0.25,
    guard=3.0,
    R0=10,
    R1=3,
    first=4096,
    decay=0.5,
    Lbig=5,
    Lsmall=4,
    kexp=0,
    **{k: v[1] for k, v in KN.items()},
)


def knobs():
    kn = np.zeros(32)
    for k, (i, _) in KN.items():
        kn[i] = T[k]
    return kn


T["doubt"] = 0
T.update(
    ta2=0.0015,
    ta0=0.25,
    ta1=0.0001,
    syn0=1500,
    syn=6000,
    slack=0.1,
    stale=0.85,
    new=0.4,
    pilot=0.15,
    tshr=0.03,
    rc=0.4,
)
T.update(
    syn0=1200,
    syn=4000,
    mix=0.75,
    price=0.0003,
    acc=0.4,
    floor=1,
    useg=0,
    evg=0,
    Lbig=5,
    a0=1.0,
    a1=0.0004,
    shr=0.05,
    dc=1.0,
)
