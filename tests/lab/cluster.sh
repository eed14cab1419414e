# shellcheck shell=bash
# The control plane, containerd, the kubelet and the pods.

start_control_plane() {
  local extra
  read -ra extra <<<"${LAB_APISERVER_FLAGS:-}"
  spawn etcd etcd --data-dir /run/etcd --quota-backend-bytes 4294967296
  spawn apiserver kube-apiserver --etcd-servers http://127.0.0.1:2379 --advertise-address "$NODE_IP" \
    --tls-cert-file server.crt --tls-private-key-file server.key --client-ca-file ca.crt \
    --token-auth-file tokens.csv --authorization-mode RBAC --service-cluster-ip-range 10.96.0.0/24 \
    --service-account-key-file accounts.key --service-account-signing-key-file accounts.key \
    --service-account-issuer lab --disable-admission-plugins ServiceAccount,TaintNodesByCondition \
    --oidc-issuer-url "https://$NODE_IP:5556" --oidc-client-id podhatch --oidc-ca-file ca.crt \
    --oidc-username-prefix oidc: --oidc-groups-claim groups \
    --kubelet-client-certificate admin.crt --kubelet-client-key admin.key \
    --kubelet-preferred-address-types InternalIP --allow-privileged "${extra[@]}"
}

# LAB_WORKLOADS=off leaves out the controllers and Prometheus, so that they take no time from a benchmark.
has_workloads() { [[ ${LAB_WORKLOADS:-} != off ]]; }

# No controller looks after nodes, so a Node that a test makes up keeps its status and its pods.
start_controllers() {
  has_workloads || return 0
  local controllers=deployment,replicaset,statefulset,daemonset,job,cronjob,endpoint,endpointslice,garbagecollector,namespace
  controllers+=,disruption,resourcequota,persistentvolume-binder,pvc-protection,pv-protection,clusterrole-aggregation
  controllers+=,ttl-after-finished
  local common=(--kubeconfig kubeconfig --leader-elect=false --secure-port 0)
  spawn scheduler kube-scheduler "${common[@]}"
  spawn controllers kube-controller-manager "${common[@]}" --flex-volume-plugin-dir "$LAB/kubelet/volume-plugins" \
    --controllers "$controllers"
}

start_runtime() {
  mkdir cni
  cat >cni/lab.conflist <<JSON
{"cniVersion": "0.4.0", "name": "lab", "plugins": [{"type": "bridge", "bridge": "lab0",
 "ipam": {"type": "host-local", "subnet": "10.88.0.0/16", "gateway": "$NODE_IP"}}]}
JSON
  cat >containerd.toml <<TOML
version = 2
root = "$LAB/containerd"
[plugins."io.containerd.grpc.v1.cri"]
  sandbox_image = "lab.test/distroless:latest"
  restrict_oom_score_adj = true
  disable_cgroup = true
  disable_apparmor = true
  cni = {bin_dir = "$TOOLS/usr/lib/cni", conf_dir = "$LAB/cni"}
[plugins."io.containerd.internal.v1.opt"]
  path = "$LAB/containerd-opt"
TOML
  spawn containerd containerd --config containerd.toml
  await ctr version
  make_images
}

start_kubelet() {
  cat >kubelet.yaml <<YAML
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {x509: {clientCAFile: $LAB/ca.crt}, webhook: {enabled: false}, anonymous: {enabled: false}}
authorization: {mode: AlwaysAllow}
cgroupsPerQOS: false
enforceNodeAllocatable: []
oomScoreAdj: 0
failSwapOn: false
makeIPTablesUtilChains: false
resolvConf: ""
containerLogMaxSize: 1Gi
volumeStatsAggPeriod: 15s
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 10Mi}
YAML
  spawn kubelet kubelet --config kubelet.yaml --kubeconfig kubeconfig --node-ip "$NODE_IP" --housekeeping-interval 10m \
    --root-dir "$LAB/kubelet" --cert-dir "$LAB/kubelet/pki" --volume-plugin-dir "$LAB/kubelet/volume-plugins"
}

# container NAME IMAGE [FIELDS]
container() { echo "{name: $1, image: 'lab.test/$2:latest', imagePullPolicy: Never, ${3:-}}"; }

# pod NAME CONTAINERS [SPEC_FIELDS] [METADATA_FIELDS]
pod() {
  echo "---
{apiVersion: v1, kind: Pod, metadata: {name: $1, labels: {app: $1}, ${4:-}},
 spec: {nodeName: lab, terminationGracePeriodSeconds: 0, containers: [$2], ${3:-}}}"
}

start_pods() {
  local image
  kubectl create secret generic settings --from-literal colour=green
  {
    for image in busybox gnu tools notar catonly distroless; do pod $image "$(container main $image)"; done
    pod locked "$(container main busybox 'securityContext: {runAsUser: 1000, readOnlyRootFilesystem: true},
      volumeMounts: [{name: data, mountPath: /data}, {name: settings, mountPath: /settings}]')" \
      'volumes: [{name: data, emptyDir: {medium: Memory, sizeLimit: 8Mi}}, {name: settings, secret: {secretName: settings}}]'
    pod web "$(container sidecar gnu 'env: [{name: ROLE, value: sidecar}]'),
      $(container app busybox "env: [{name: ROLE, value: app}],
      command: [sh, -c, 'echo hello >/tmp/index.html; httpd -p 8080 -h /tmp; while date; do sleep 1; done']")" \
      '' 'annotations: {kubectl.kubernetes.io/default-container: app}'
  } | kubectl create -f -
  kubectl create role view --verb get,list,watch --resource pods,pods/log
  kubectl create role exec --verb create --resource pods/exec,pods/attach,pods/portforward
  kubectl create rolebinding view --role view --user viewer --user operator
  kubectl create rolebinding exec --role exec --user operator
  kubectl wait pod --all --for condition=Ready --timeout 120s
}
