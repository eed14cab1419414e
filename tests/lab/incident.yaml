# What tests/lab/incident starts from. The Service payments has a mistyped selector.
apiVersion: apps/v1
kind: Deployment
metadata: {name: checkout}
spec:
  replicas: 2
  progressDeadlineSeconds: 60
  selector: {matchLabels: {app: checkout}}
  template:
    metadata: {labels: {app: checkout, tier: backend}}
    spec:
      terminationGracePeriodSeconds: 0
      dnsPolicy: Default
      containers:
        - name: checkout
          image: lab.test/checkout:4.1
          imagePullPolicy: Never
          resources: {requests: {cpu: 10m, memory: 2Mi}, limits: {memory: 32Mi}}
          startupProbe: {exec: {command: [test, -e, /tmp/ready]}, periodSeconds: 1, failureThreshold: 60}
          command:
            - sh
            - -c
            - |
              log() { printf '{"time":"%s","level":"%s","msg":"%s"%s}\n' "$(date -u +%FT%TZ)" "$@"; }
              log info starting ',"port":8080'
              command -v gzip >/dev/null || { log fatal "cannot archive receipts: gzip is not in the image"; exit 1; }
              touch /tmp/ready
              order=40000
              while sleep 1; do
                order=$((order + 1))
                if [ $((order % 11)) != 0 ]; then
                  log info "order placed" ",\"order\":$order,\"status\":200,\"ms\":$((order * 37 % 90 + 12))"
                else
                  log error "payments did not answer" ",\"order\":$order,\"status\":500,\"ms\":2000"
                fi
              done
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: payments}
spec:
  selector: {matchLabels: {app: payments}}
  template:
    metadata: {labels: {app: payments, tier: backend}}
    spec:
      terminationGracePeriodSeconds: 0
      dnsPolicy: Default
      containers: [{name: payments, image: "lab.test/busybox:latest", imagePullPolicy: Never}]
---
apiVersion: v1
kind: Service
metadata: {name: payments}
spec:
  selector: {app: payment}
  ports: [{port: 443}]
