// The lab's Node.js language host for today's CLI. It does what test/lab/host/language.cjs does. That one cannot run
// on Node.js 24, whose HTTP/2 drops the connection on the CLI's first probe, so that each start takes ten seconds.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"

	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/emptypb"
)

const alreadyReported = 32

type host struct {
	rpc.UnimplementedLanguageRuntimeServer
}

func (host) GetPluginInfo(context.Context, *emptypb.Empty) (*rpc.PluginInfo, error) {
	return &rpc.PluginInfo{}, nil
}

func (host) GetRequiredPackages(context.Context, *rpc.GetRequiredPackagesRequest) (*rpc.GetRequiredPackagesResponse, error) {
	return &rpc.GetRequiredPackagesResponse{}, nil
}

// runnerFor finds the SDK's own runner as Node.js would.
func runnerFor(folder string) string {
	runner := filepath.Join(folder, "node_modules", "@pulumi", "pulumi", "cmd", "run")
	if _, err := os.Stat(runner); err == nil || folder == filepath.Dir(folder) {
		return runner
	}
	return runnerFor(filepath.Dir(folder))
}

// proxyFor gives the monitor a second address. Pulumi's own host does so too, so a program and a plugin know it by different ones.
func proxyFor(address string) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	pipe := func(to, from net.Conn) {
		io.Copy(to, from)
		to.Close()
	}
	go func() {
		for program, err := listener.Accept(); err == nil; program, err = listener.Accept() {
			if monitor, err := net.Dial("tcp", address); err == nil {
				go pipe(monitor, program)
				go pipe(program, monitor)
			}
		}
	}()
	return listener.Addr().String()
}

func (host) Run(_ context.Context, request *rpc.RunRequest) (*rpc.RunResponse, error) {
	info := request.Info
	args := []string{
		runnerFor(info.ProgramDirectory),
		"--monitor=" + proxyFor(request.MonitorAddress),
		"--engine=" + os.Args[len(os.Args)-1],
		"--organization=" + request.Organization,
		"--project=" + request.Project,
		"--stack=" + request.Stack,
		"--root-directory=" + info.RootDirectory,
		"--pwd=" + request.Pwd,
		fmt.Sprint("--parallel=", request.Parallel),
	}
	if request.DryRun {
		args = append(args, "--dry-run")
	}
	program := exec.Command("node", append(args, info.EntryPoint)...)
	program.Dir, program.Stdout, program.Stderr = info.ProgramDirectory, os.Stdout, os.Stderr
	program.Env = append(os.Environ(), fmt.Sprint("PULUMI_NODEJS_TYPESCRIPT=", info.Options.AsMap()["typescript"] != false))
	for name, value := range map[string]any{"PULUMI_CONFIG": request.Config, "PULUMI_CONFIG_SECRET_KEYS": request.ConfigSecretKeys} {
		if text, _ := json.Marshal(value); string(text) != "null" {
			program.Env = append(program.Env, name+"="+string(text))
		}
	}

	err := program.Run()
	var exit *exec.ExitError
	if !errors.As(err, &exit) {
		return &rpc.RunResponse{}, err
	}
	if exit.ExitCode() == alreadyReported {
		return &rpc.RunResponse{Bail: true}, nil
	}
	return &rpc.RunResponse{Error: "the program ended with " + exit.Error()}, nil
}

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	server := grpc.NewServer()
	rpc.RegisterLanguageRuntimeServer(server, host{})
	fmt.Println(listener.Addr().(*net.TCPAddr).Port)
	log.Fatal(server.Serve(listener))
}
