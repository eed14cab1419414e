# A small shop for the demo and the tests. Its worker crashes until QUEUE_URL is put right.
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: worker, namespace: shop}
data:
  QUEUE_URL: queue.shop:5672
  BATCH_SIZE: "20"
---
apiVersion: v1
kind: Secret
metadata: {name: database, namespace: shop}
stringData: {user: shop, password: only-for-the-demo}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: storefront, namespace: shop}
spec:
  replicas: 2
  selector: {matchLabels: {app: storefront}}
  template:
    metadata: {labels: {app: storefront, tier: web}}
    spec:
      terminationGracePeriodSeconds: 0
      dnsPolicy: Default
      containers:
        - name: web
          image: lab.test/busybox:latest
          imagePullPolicy: Never
          ports: [{name: http, containerPort: 8080}]
          readinessProbe: {httpGet: {path: /, port: http}, periodSeconds: 2}
          command:
            - sh
            - -c
            - |
              echo "<h1>The shop</h1><p>Served by $HOSTNAME</p>" >/tmp/index.html
              httpd -p 8080 -h /tmp
              while sleep 1; do
                for page in / /cart "/products/$((RANDOM % 900))"; do
                  printf '\033[32mINFO\033[0m GET %s 200 %d ms\n' "$page" $((RANDOM % 80 + 3))
                done
                [ $((RANDOM % 5)) != 0 ] || printf '\033[33mWARN\033[0m the order queue did not answer in 2000 ms\n'
              done
---
apiVersion: v1
kind: Service
metadata: {name: storefront, namespace: shop}
spec:
  selector: {app: storefront}
  ports: [{name: http, port: 80, targetPort: http}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: worker, namespace: shop}
spec:
  selector: {matchLabels: {app: worker}}
  template:
    metadata: {labels: {app: worker, tier: backend}}
    spec:
      terminationGracePeriodSeconds: 0
      dnsPolicy: Default
      containers:
        - name: worker
          image: lab.test/gnu:latest
          imagePullPolicy: Never
          envFrom: [{configMapRef: {name: worker}}]
          command:
            - sh
            - -c
            - |
              echo "starting with batches of $BATCH_SIZE"
              case $QUEUE_URL in
                amqp://*) while sleep 2; do echo "shipped $BATCH_SIZE orders"; done ;;
                *) echo "fatal: QUEUE_URL must start with amqp://, and is $QUEUE_URL" >&2; exit 2 ;;
              esac
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: database, namespace: shop}
spec:
  serviceName: database
  selector: {matchLabels: {app: database}}
  template:
    metadata: {labels: {app: database, tier: backend}}
    spec:
      terminationGracePeriodSeconds: 0
      dnsPolicy: Default
      volumes:
        - {name: data, emptyDir: {}}
        - {name: login, secret: {secretName: database}}
      initContainers:
        - name: migrate
          image: lab.test/gnu:latest
          imagePullPolicy: Never
          command: [sh, -c, "seq 200000 >/var/data/orders.csv; echo 3 migrations applied"]
          volumeMounts: [{name: data, mountPath: /var/data}]
        - name: metrics
          image: lab.test/busybox:latest
          imagePullPolicy: Never
          restartPolicy: Always
          command: [sh, -c, "while sleep 5; do echo scraped 42 series; done"]
      containers:
        - name: database
          image: lab.test/gnu:latest
          imagePullPolicy: Never
          command: [sh, -c, "echo ready for connections; while sleep 7; do echo checkpoint complete; done"]
          volumeMounts:
            - {name: data, mountPath: /var/data}
            - {name: login, mountPath: /etc/login, readOnly: true}
