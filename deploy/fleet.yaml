# A fleet of servers for Agones, each for one party. Replace the image with your own build.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: torchfall
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 27460
          protocol: UDP
      health:
        initialDelaySeconds: 60
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          terminationGracePeriodSeconds: 30
          containers:
            - name: torchfall
              image: torchfall:0.2.0
              args: [serve, --agones, --log-format=json, "--metrics=0.0.0.0:9464"]
              ports:
                - name: metrics
                  containerPort: 9464
              resources:
                requests: {cpu: 250m, memory: 400Mi}
                limits: {memory: 1Gi}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
