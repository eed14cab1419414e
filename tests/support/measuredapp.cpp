#include "tests/support/measuredapp.h"

#include "core/usage/usageparsers.h"
#include "tests/support/lab.h"

using namespace Qt::StringLiterals;

namespace Podhatch::Lab {

MeasuredApp::MeasuredApp()
{
    const QString image = u"image: 'lab.test/busybox:latest', imagePullPolicy: Never"_s;
    const QString idle =
        image
        + ", command: [sleep, '9999'], resources: {requests: {cpu: 5m, memory: 2Mi}, limits: {cpu: 50m, memory: 8Mi}}"_L1;
    const QString deployment =
        u"{apiVersion: apps/v1, kind: Deployment, metadata: {name: %1}, spec: {replicas: %2, selector: {matchLabels: "
        u"{app: api}}, "
        u"template: {metadata: {labels: {app: api, part: %1}}, spec: {terminationGracePeriodSeconds: 0, containers: [{name: main, %3}]}}}}"_s;
    create({
        u"{apiVersion: v1, kind: PersistentVolume, metadata: {name: %1}, spec: {capacity: {storage: 8Mi}, "
        u"accessModes: [ReadWriteOnce], local: {path: /run/small-volume}, claimRef: {namespace: %1, name: data}, "
        u"nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: "
        u"[{key: kubernetes.io/hostname, operator: In, values: [lab]}]}]}}}}"_s.arg(name),
        u"{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], "
        u"storageClassName: '', volumeName: %1, resources: {requests: {storage: 8Mi}}}}"_s.arg(name),
        u"{apiVersion: v1, kind: Pod, metadata: {name: store, labels: {app: store}}, spec: "
        u"{terminationGracePeriodSeconds: 0, "
        u"volumes: [{name: data, persistentVolumeClaim: {claimName: data}}, {name: held, emptyDir: {medium: Memory}}], "
        u"containers: [{name: main, %1, volumeMounts: [{name: data, mountPath: /data}, {name: held, mountPath: "
        u"/held}], "
        u"command: [sh, -c, 'head -c 7340032 /dev/zero >/data/filler; head -c 17825792 /dev/zero >/held/filler; sleep "
        u"9999'], "
        u"resources: {requests: {cpu: 10m, memory: 16Mi}, limits: {cpu: 100m, memory: 30Mi}}}, {name: helper, %2}]}}"_s
            .arg(image, idle),
        deployment.arg(u"api"_s, u"2"_s, idle),
        deployment.arg(u"api-cache"_s, u"1"_s, idle),
    });
    const auto isMeasured = [this] {
        QTest::qWait(500);
        return Lab::kubectl({u"-n"_s, name, u"top"_s, u"pods"_s, u"--no-headers"_s, u"--containers"_s}).out.count('\n')
            == 5;
    };
    const auto isClaimMeasured = [this] {
        QTest::qWait(500);
        const QByteArray summary = kubectl(u"get --raw /api/v1/nodes/lab/proxy/stats/summary"_s).toUtf8();
        const Result<UsageFigures> figures = parseKubeletSummary(summary, false);
        return figures && figures->claims.value({name, u"data"_s}).usedBytes >= 7 << 20;
    };
    if (!QTest::qWaitFor(isMeasured, 4 * patience) || !QTest::qWaitFor(isClaimMeasured, 4 * patience))
        qFatal("The pods were not measured: %s", qPrintable(kubectl(u"get pods,pvc"_s)));
}

MeasuredApp::~MeasuredApp()
{
    Lab::kubectl({u"-n"_s, name, u"exec"_s, u"store"_s, u"--"_s, u"rm"_s, u"/data/filler"_s});
    Lab::kubectl({u"delete"_s, u"persistentvolume"_s, name, u"--wait=false"_s});
}

} // namespace Podhatch::Lab
