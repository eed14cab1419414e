# shellcheck shell=bash
# The metrics API and Prometheus. Both take their figures from the kubelet.

start_metrics() {
  issue metrics /CN=metrics subjectAltName=DNS:metrics.kube-system.svc
  spawn metrics python3 "$HERE/metrics.py" "$NODE_IP" 4443
  # An ExternalName leads the API server there without a pod or a cluster address.
  kubectl create -f - <<YAML
{apiVersion: v1, kind: Service, metadata: {name: metrics, namespace: kube-system},
 spec: {type: ExternalName, externalName: localhost}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: metrics-reader, labels: {rbac.authorization.k8s.io/aggregate-to-view: "true"}}
rules: [{apiGroups: [metrics.k8s.io], resources: [pods, nodes], verbs: [get, list]}]
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1beta1.metrics.k8s.io}
spec: {group: metrics.k8s.io, version: v1beta1, groupPriorityMinimum: 100, versionPriority: 100,
  service: {name: metrics, namespace: kube-system, port: 4443}, caBundle: $(base64 -w0 ca.crt)}
YAML
}

# The service proxy leads only to pods, so Prometheus runs in one. Its program is mounted, to keep the images small.
start_prometheus() {
  has_workloads || return 0
  local kubelet="scheme: https, static_configs: [{targets: ['$NODE_IP:10250'], labels: {node: lab}}],
    tls_config: {cert_file: admin.crt, key_file: admin.key, insecure_skip_verify: true}"
  # The lab's cAdvisor seldom looks at containers, so only its figures for the whole machine are kept.
  cat >prometheus.yml <<YAML
global: {scrape_interval: 5s}
scrape_configs:
- {job_name: kubelet, metrics_path: /metrics/resource, $kubelet}
- {job_name: cadvisor, metrics_path: /metrics/cadvisor, scrape_interval: 15s, $kubelet,
   metric_relabel_configs: [{source_labels: [id], regex: /, action: keep}]}
YAML
  kubectl create namespace monitoring
  kubectl create secret generic prometheus -n monitoring --from-file prometheus.yml,admin.crt,admin.key
  pod prometheus "$(container main gnu 'ports: [{name: web, containerPort: 9090}],
    command: [/prometheus, --config.file=/config/prometheus.yml, --storage.tsdb.path=/tmp/data],
    volumeMounts: [{name: program, mountPath: /prometheus, readOnly: true}, {name: config, mountPath: /config}]')" \
    "dnsPolicy: Default, volumes: [{name: program, hostPath: {path: '$TOOLS/usr/bin/prometheus'}},
    {name: config, secret: {secretName: prometheus}}]" | kubectl create -n monitoring -f -
  kubectl expose pod prometheus -n monitoring
}

await_monitoring() {
  await kubectl top node lab
  if has_workloads; then await kubectl get --raw /api/v1/namespaces/monitoring/services/prometheus:9090/proxy/-/ready; fi
}
