#include "tests/support/volumes.h"

#include "tests/support/lab.h"

using namespace Qt::StringLiterals;

namespace Podhatch::Lab {

Volumes::Volumes(const OwnNamespace &space)
    : m_space(space)
{
    // It sees the folders without their claims, so Podhatch cannot use it.
    space.create({u"{apiVersion: v1, kind: Pod, metadata: {name: referee}, spec: {nodeName: lab, "
                  u"terminationGracePeriodSeconds: 0, containers: [{name: main, image: 'lab.test/busybox:latest', "
                  u"imagePullPolicy: Never, volumeMounts: [{name: all, mountPath: /all}]}], "
                  u"volumes: [{name: all, hostPath: {path: /run/%1, type: DirectoryOrCreate}}]}}"_s.arg(space.name)});
    space.kubectl(u"wait pod/referee --for condition=Ready --timeout 120s"_s);
}

Volumes::~Volumes()
{
    kubectl({u"-n"_s, m_space.name, u"exec"_s, u"referee"_s, u"--"_s, u"sh"_s, u"-c"_s, u"rm -rf /all/*/*"_s});
    kubectl(u"delete pv --wait=false -l space=%1"_s.arg(m_space.name).split(u' '));
}

void Volumes::add(const QString &claim, const QString &setup, const QString &accessMode) const
{
    run(claim, setup);
    m_space.create(
        {u"{apiVersion: v1, kind: PersistentVolume, metadata: {name: %1-%2, labels: {space: %1}}, spec: {"
         u"capacity: {storage: 1Gi}, accessModes: [%3], local: {path: /run/%1/%2}, claimRef: {namespace: %1, name: "
         u"%2}, "
         u"nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: "
         u"[{key: kubernetes.io/hostname, operator: In, values: [lab]}]}]}}}}"_s.arg(m_space.name, claim, accessMode),
         u"{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %2}, spec: {storageClassName: '', "
         u"volumeName: %1-%2, accessModes: [%3], resources: {requests: {storage: 1Gi}}}}"_s.arg(m_space.name, claim,
                                                                                                accessMode)});
    m_space.kubectl(u"wait pvc/%1 --for jsonpath={.status.phase}=Bound --timeout 120s"_s.arg(claim));
}

QByteArray Volumes::run(const QString &claim, const QString &script) const
{
    return kubectl({u"-n"_s, m_space.name, u"exec"_s, u"referee"_s, u"--"_s, u"sh"_s, u"-c"_s,
                    u"mkdir -p /all/%1 && cd /all/%1 || exit\n%2"_s.arg(claim, script)})
        .out;
}

void Volumes::addPod(const QString &name, const QString &claim, const QString &image, const QString &mountFields) const
{
    m_space.create(
        {u"{apiVersion: v1, kind: Pod, metadata: {name: %1}, spec: {nodeName: lab, "
         u"terminationGracePeriodSeconds: 0, containers: [{name: main, image: 'lab.test/%3:latest', "
         u"imagePullPolicy: Never, volumeMounts: [{name: data, mountPath: /data, %4}]}], "
         u"volumes: [{name: data, persistentVolumeClaim: {claimName: %2}}]}}"_s.arg(name, claim, image, mountFields)});
    m_space.kubectl(u"wait pod/%1 --for condition=Ready --timeout 120s"_s.arg(name));
}

} // namespace Podhatch::Lab
